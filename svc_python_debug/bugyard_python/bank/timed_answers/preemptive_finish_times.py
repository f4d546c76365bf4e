"""Right answers to `preemptive_finish_times`."""

from bisect import insort
from collections.abc import Callable
from heapq import heappop, heappush

Jobs = list[tuple[int, int, int]]


def _finishes(
    jobs: Jobs,
    add: Callable[[list[int], int], object],
    best: int,
    drop: Callable[[list[int]], object],
) -> list[int]:
    """The queue holds each ready job's rank, and `best` says at which end the next one is."""
    ranked = sorted(range(len(jobs)), key=lambda job: (jobs[job][2], jobs[job][0]))
    if best:
        ranked.reverse()
    pending = sorted(((jobs[job][0], rank) for rank, job in enumerate(ranked)), reverse=True)
    left, finishes, now = [work for _, work, _ in jobs], [0] * len(jobs), 0
    ready: list[int] = []
    while pending or ready:
        now = now if ready else max(now, pending[-1][0])
        while pending and pending[-1][0] <= now:
            add(ready, pending.pop()[1])
        job = ranked[ready[best]]
        worked = min(left[job], pending[-1][0] - now) if pending else left[job]
        now += worked
        left[job] -= worked
        if not left[job]:
            finishes[job] = now
            drop(ready)
    return finishes


def quadratic_sort(jobs: Jobs) -> list[int]:
    def add(ready: list[int], rank: int) -> None:
        ready.append(rank)
        ready.sort()

    return _finishes(jobs, add, -1, list.pop)


def tolerated_insort(jobs: Jobs) -> list[int]:
    return _finishes(jobs, insort, -1, list.pop)


def efficient_heap(jobs: Jobs) -> list[int]:
    return _finishes(jobs, heappush, 0, heappop)
