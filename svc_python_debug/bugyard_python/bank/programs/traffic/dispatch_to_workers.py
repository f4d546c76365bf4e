"""Assign queued requests to a pool of workers numbered from 0.

Each request is `(arrival, duration)`, with a duration of 1 or more; arrivals are 0 or more and
never decrease. Requests are handled in order. A request starts at the earliest moment, from its
arrival on, at which some worker is free, on the lowest-numbered worker that is free then. A worker
is free again at the very moment it finishes. A request that would wait longer than `patience` is
shed and occupies nobody. Return each request's worker, or None if it is shed. There is at least
one worker.
"""

from heapq import heappop, heappush
from itertools import accumulate
from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program, Slow


def dispatch_to_workers(
    requests: list[tuple[int, int]], workers: int, patience: int
) -> list[int | None]:
    idle = list(range(workers))
    busy: list[tuple[int, int]] = []
    assigned: list[int | None] = []
    for arrival, duration in requests:
        while busy and busy[0][0] <= arrival:
            heappush(idle, heappop(busy)[1])
        if idle:
            start, worker = arrival, heappop(idle)
        elif busy[0][0] - arrival <= patience:
            start, worker = heappop(busy)
        else:
            assigned.append(None)
            continue
        heappush(busy, (start + duration, worker))
        assigned.append(worker)
    return assigned


def dispatch_by_scanning(
    requests: list[tuple[int, int]], workers: int, patience: int
) -> list[int | None]:
    free_at = [0] * workers
    assigned: list[int | None] = []
    for arrival, duration in requests:
        starts = [max(arrival, moment) for moment in free_at]
        start = min(starts)
        if start - arrival > patience:
            assigned.append(None)
        else:
            worker = starts.index(start)
            free_at[worker] = start + duration
            assigned.append(worker)
    return assigned


def make_input(rng: Random) -> tuple[Any, ...]:
    times = accumulate(rng.choices([0, 0, 0, 1, 1, 2, 6], k=rng.randint(0, 14)))
    return (
        [(time, rng.randint(1, 6)) for time in times],
        rng.choice([1, 2, 2, 3, 3, 4]),
        rng.randint(0, 3),
    )


def make_large_input(rng: Random) -> tuple[Any, ...]:
    return [(time, rng.randint(1, 160_000)) for time in range(36_000)], 26_000, 20


PROGRAM = Program(
    entry=dispatch_to_workers,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(
            Category.TYPE_ERROR, "heappush(idle, heappop(busy)[1])", "idle.append(heappop(busy)[1])"
        ),
        Bug(
            Category.WRONG_VARIABLE,
            "heappush(busy, (start + duration, worker))",
            "heappush(busy, (max(arrival + duration, start), worker))",
        ),
        Bug(Category.MISSING_EDGE_CASE, "while busy and", "if busy and"),
    ],
    slow=Slow(dispatch_by_scanning, make_large_input),
)
