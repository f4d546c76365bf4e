"""Find the evictions of an ideal cache, as a yardstick for real policies.

The cache starts empty and holds `capacity` pages. Each page in `trace` that is not cached is
loaded, and if the cache is full another is evicted first: the one whose next use lies farthest
ahead. Pages that are never used again count as farthest, and among those the lowest page number
goes. Return the evicted pages in order. Raises ValueError if `capacity` is less than 1.
"""

from heapq import heappop, heappush
from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program, Slow


def next_uses(trace: list[int]) -> list[int]:
    upcoming: dict[int, int] = {}
    following = [0] * len(trace)
    for position in range(len(trace) - 1, -1, -1):
        following[position] = upcoming.get(trace[position], len(trace))
        upcoming[trace[position]] = position
    return following


def clairvoyant_evictions(trace: list[int], capacity: int) -> list[int]:
    if capacity < 1:
        raise ValueError("capacity must be positive")
    cached: set[int] = set()
    farthest: list[tuple[int, int]] = []
    evicted = []
    for page, next_use in zip(trace, next_uses(trace), strict=True):
        if page not in cached and len(cached) == capacity:
            victim = heappop(farthest)[1]
            cached.remove(victim)
            evicted.append(victim)
        cached.add(page)
        heappush(farthest, (-next_use, page))
    return evicted


def evict_by_looking_ahead(trace: list[int], capacity: int) -> list[int]:
    if capacity < 1:
        raise ValueError("capacity must be positive")
    cached: set[int] = set()
    evicted = []
    for position, page in enumerate(trace):
        if page not in cached and len(cached) >= capacity:
            distance = dict.fromkeys(sorted(cached), len(trace))
            for later in range(len(trace) - 1, position, -1):
                if trace[later] in distance:
                    distance[trace[later]] = later
            victim = max(distance, key=lambda other: distance[other])
            cached.remove(victim)
            evicted.append(victim)
        cached.add(page)
    return evicted


def make_input(rng: Random) -> tuple[Any, ...]:
    return rng.choices(range(6), k=rng.choice([0, 5, 7, 8, 10, 12, 14, 16, 18])), rng.choice(
        [0, 1, 1, 2, 2, 2, 2, 3, 3, 3, 4]
    )


def make_large_input(rng: Random) -> tuple[Any, ...]:
    return rng.choices(range(600_000), k=80_000), 48_000


PROGRAM = Program(
    entry=clairvoyant_evictions,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(
            Category.MISSING_EDGE_CASE,
            "upcoming.get(trace[position], len(trace))",
            "upcoming.get(trace[position], position)",
        ),
        Bug(
            Category.WRONG_VARIABLE,
            "upcoming[trace[position]] = position",
            "upcoming.setdefault(trace[position], position)",
        ),
        Bug(
            Category.MISSING_EDGE_CASE,
            "page not in cached and len(cached) == capacity",
            "len(cached) == capacity",
        ),
    ],
    slow=Slow(evict_by_looking_ahead, make_large_input),
)
