"""Right answers to `lowest_free_handles`."""

from bisect import insort
from collections.abc import Callable
from heapq import heappop, heappush
from itertools import count, filterfalse

Operations = list[int | None]


def _handles(
    reserved: list[int],
    limit: int,
    operations: Operations,
    release: Callable[[list[int], int], object],
    take: Callable[[list[int]], int],
) -> list[int]:
    used, fresh, opened = set(reserved), 0, []
    closed: list[int] = []
    for handle in operations:
        if handle is not None:
            if handle in used and handle < fresh:
                release(closed, handle)
            used.discard(handle)
        elif len(used) >= limit:
            opened.append(-1)
        else:
            while not closed and fresh in used:
                fresh += 1
            opened.append(take(closed) if closed else fresh)
            used.add(opened[-1])
    return opened


def quadratic_sort(reserved: list[int], limit: int, operations: Operations) -> list[int]:
    def take(closed: list[int]) -> int:
        closed.sort(reverse=True)
        return closed.pop()

    return _handles(reserved, limit, operations, list.append, take)


def quadratic_first_free(reserved: list[int], limit: int, operations: Operations) -> list[int]:
    used, lowest, opened = set(reserved), 0, []
    for handle in operations:
        if handle is None and len(used) >= limit:
            opened.append(-1)
        elif handle is None:
            lowest = next(filterfalse(used.__contains__, count(lowest)))
            used.add(lowest)
            opened.append(lowest)
        elif handle in used:
            used.remove(handle)
            lowest = min(lowest, handle)
    return opened


def tolerated_insort(reserved: list[int], limit: int, operations: Operations) -> list[int]:
    return _handles(reserved, limit, operations, insort, lambda closed: closed.pop(0))


def efficient_full_heap(reserved: list[int], limit: int, operations: Operations) -> list[int]:
    used, opened = set(reserved), []
    free = sorted(set(range(len(reserved) + len(operations))) - used)
    for handle in operations:
        if handle is None and len(used) >= limit:
            opened.append(-1)
        elif handle is None:
            opened.append(heappop(free))
            used.add(opened[-1])
        elif handle in used:
            used.remove(handle)
            heappush(free, handle)
    return opened
