"""Right answers to `rolling_upload_allowance`."""

from bisect import bisect_right
from collections import Counter, defaultdict
from heapq import heappop, heappush
from typing import Any

Uploads = list[tuple[int, Any, int]]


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


def quadratic_pop_first(uploads: Uploads, window: int, limit: int) -> list[int]:
    recent: dict[Any, list[tuple[int, int]]] = defaultdict(list)
    totals: dict[Any, int] = defaultdict(int)
    remaining = []
    for time, user, size in uploads:
        while recent[user] and recent[user][0][0] <= time - window:
            totals[user] -= recent[user].pop(0)[1]
        if (left := limit - size - totals[user]) >= 0:
            recent[user].append((time, size))
            totals[user] += size
        remaining.append(max(left, -1))
    return remaining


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
