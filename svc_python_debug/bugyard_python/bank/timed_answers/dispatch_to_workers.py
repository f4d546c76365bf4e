"""Right answers to `dispatch_to_workers`."""

from bisect import insort
from collections.abc import Callable
from heapq import heappop, heappush
from itertools import compress, count

Requests = list[tuple[int, int]]


def _dispatch(
    requests: Requests,
    patience: int,
    free: list[int],
    release: Callable[[list[int], int], object],
    take: Callable[[list[int]], int],
) -> list[int | None]:
    busy: list[tuple[int, int]] = []
    given: list[int | None] = []
    now = 0
    for arrival, duration in requests:
        start = max(now, arrival) if free else max(now, arrival, busy[0][0])
        if start - arrival > patience:
            given.append(None)
            continue
        now = start
        while busy and busy[0][0] <= now:
            release(free, heappop(busy)[1])
        given.append(worker := take(free))
        heappush(busy, (now + duration, worker))
    return given


def quadratic_sort_free(requests: Requests, workers: int, patience: int) -> list[int | None]:
    def take(free: list[int]) -> int:
        free.sort(reverse=True)
        return free.pop()

    return _dispatch(requests, patience, list(range(workers)), list.append, take)


def quadratic_first_free(requests: Requests, workers: int, patience: int) -> list[int | None]:
    free_at = [0] * workers
    given: list[int | None] = []
    for arrival, duration in requests:
        worker = next(compress(count(), map(arrival.__ge__, free_at)), None)
        if worker is None:
            worker = free_at.index(min(free_at))
        start = max(arrival, free_at[worker])
        given.append(worker if start - arrival <= patience else None)
        if given[-1] is not None:
            free_at[worker] = start + duration
    return given


def tolerated_insort(requests: Requests, workers: int, patience: int) -> list[int | None]:
    return _dispatch(requests, patience, list(range(workers)), insort, lambda free: free.pop(0))


def efficient_heaps(requests: Requests, workers: int, patience: int) -> list[int | None]:
    return _dispatch(requests, patience, list(range(workers)), heappush, heappop)
