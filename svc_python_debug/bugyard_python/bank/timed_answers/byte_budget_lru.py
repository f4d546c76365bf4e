"""Right answers to `byte_budget_lru`."""

from collections import deque
from typing import Any

Requests = list[tuple[Any, int]]


def quadratic_remove(requests: Requests, budget: int) -> tuple[int, list[Any], int]:
    recent: deque[Any] = deque()
    sizes: dict[Any, int] = {}
    hits, evicted, used = 0, [], 0
    for key, size in requests:
        if key in sizes:
            recent.remove(key)
            hits += sizes[key] == size
            used -= sizes.pop(key)
        if size <= budget:
            recent.append(key)
            sizes[key] = size
            used += size
        while used > budget:
            evicted.append(recent.popleft())
            used -= sizes.pop(evicted[-1])
    return hits, evicted, used


def quadratic_oldest_stamp(requests: Requests, budget: int) -> tuple[int, list[Any], int]:
    stamps: dict[Any, int] = {}
    hits, evicted, used = 0, [], 0
    for stamp, (key, size) in enumerate(requests):
        if key in stamps:
            held = requests[stamps.pop(key)][1]
            hits += held == size
            used -= held
        if size <= budget:
            stamps[key] = stamp
            used += size
        while used > budget:
            oldest, held = requests[min(stamps.values())]
            del stamps[oldest]
            evicted.append(oldest)
            used -= held
    return hits, evicted, used


def efficient_plain_dict(requests: Requests, budget: int) -> tuple[int, list[Any], int]:
    sizes: dict[Any, int] = {}
    hits, evicted, used = 0, [], 0
    for key, size in requests:
        hits += sizes.get(key) == size
        used -= sizes.pop(key, 0)
        if size <= budget:
            sizes[key] = size
            used += size
        while used > budget:
            evicted.append(next(iter(sizes)))
            used -= sizes.pop(evicted[-1])
    return hits, evicted, used
