"""Right answers to `rolling_upload_allowance`."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable
from heapq import heappop, heappush
from typing import Any

Uploads = list[tuple[int, Any, int]]
Queue = list[tuple[int, int]]


def quadratic_sum_of_a_slice(uploads: Uploads, window: int, limit: int) -> list[int]:
    times: dict[Any, list[int]] = defaultdict(list)
    sizes: dict[Any, list[int]] = defaultdict(list)
    remaining = []
    for time, user, size in uploads:
        left = limit - size - sum(sizes[user][bisect_right(times[user], time - window) :])
        if left >= 0:
            times[user].append(time)
            sizes[user].append(size)
        remaining.append(max(left, -1))
    return remaining


def _allowances(
    uploads: Uploads, window: int, limit: int, rest: Callable[[Queue], Queue]
) -> list[int]:
    recent: dict[Any, Queue] = defaultdict(list)
    totals: dict[Any, int] = defaultdict(int)
    remaining = []
    for time, user, size in uploads:
        while recent[user] and recent[user][0][0] <= time - window:
            totals[user] -= recent[user][0][1]
            recent[user] = rest(recent[user])
        if (left := limit - size - totals[user]) >= 0:
            recent[user].append((time, size))
            totals[user] += size
        remaining.append(max(left, -1))
    return remaining


def quadratic_slices(uploads: Uploads, window: int, limit: int) -> list[int]:
    return _allowances(uploads, window, limit, lambda queue: queue[1:])


def tolerated_pop_first(uploads: Uploads, window: int, limit: int) -> list[int]:
    def rest(queue: Queue) -> Queue:
        queue.pop(0)
        return queue

    return _allowances(uploads, window, limit, rest)


def efficient_heap(uploads: Uploads, window: int, limit: int) -> list[int]:
    expiring: Uploads = []
    totals: Counter[Any] = Counter()
    remaining = []
    for time, user, size in uploads:
        while expiring and expiring[0][0] <= time:
            _, owner, freed = heappop(expiring)
            totals[owner] -= freed
        if (left := limit - size - totals[user]) >= 0:
            heappush(expiring, (time + window, user, size))
            totals[user] += size
        remaining.append(max(left, -1))
    return remaining
