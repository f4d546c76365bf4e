"""Find when each job finishes on one machine that always runs the most urgent job.

A job is `(release, work, priority)`: it can run from time `release` (0 or more) and needs `work`
(1 or more) units of time. At every moment the machine runs the released, unfinished job with the
lowest priority number, then the earliest release, then the lowest position in the list. A job that
is interrupted keeps its progress, and switching takes no time. Return the finish times in the
order of `jobs`.
"""

from heapq import heappop, heappush
from random import Random

from bugyard_python.authoring import Bug, Category, Program, Slow


def preemptive_finish_times(jobs: list[tuple[int, int, int]]) -> list[int]:
    arrivals = sorted(((job[0], index) for index, job in enumerate(jobs)), reverse=True)
    left = [job[1] for job in jobs]
    finish = [0] * len(jobs)
    ready: list[tuple[int, int, int]] = []
    now = 0
    while arrivals or ready:
        if not ready:
            now = max(now, arrivals[-1][0])
        while arrivals and arrivals[-1][0] <= now:
            release, index = arrivals.pop()
            heappush(ready, (jobs[index][2], release, index))
        running = ready[0][2]
        span = min(left[running], arrivals[-1][0] - now) if arrivals else left[running]
        now += span
        left[running] -= span
        if left[running] <= 0:
            heappop(ready)
            finish[running] = now
    return finish


def pick_by_scanning(jobs: list[tuple[int, int, int]]) -> list[int]:
    left = [job[1] for job in jobs]
    finish = [0] * len(jobs)
    now = 0
    for _ in range(2 * len(jobs)):
        ready = [
            (priority, release, index)
            for index, (release, _, priority) in enumerate(jobs)
            if release <= now and left[index] > 0
        ]
        coming = [release for release, _, _ in jobs if release > now]
        if not ready:
            now = min(coming, default=now)
            continue
        running = min(ready)[2]
        stop = min([now + left[running], *coming])
        left[running] -= stop - now
        now = stop
        finish[running] = now
    return finish


def make_input(rng: Random) -> tuple[object, ...]:
    return (
        [
            (rng.randint(0, 10), rng.randint(1, 5), rng.randint(0, 2))
            for _ in range(rng.choice([0, 1, 2, 3, 4, 4, 5, 5, 6, 7]))
        ],
    )


def make_large_input(rng: Random) -> tuple[object, ...]:
    releases = sorted(rng.randrange(100_000) for _ in range(54_000))
    return ([(release, rng.randint(1, 90), release + rng.randrange(99)) for release in releases],)


PROGRAM = Program(
    entry=preemptive_finish_times,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(
            Category.WRONG_VARIABLE,
            "(jobs[index][2], release, index)",
            "(jobs[index][2], now - release, index)",
        ),
        Bug(
            Category.WRONG_VARIABLE, "min(left[running], arrivals", "min(jobs[running][1], arrivals"
        ),
        Bug(
            Category.WRONG_RETURN,
            "finish[running] = now",
            "finish[running] = now - jobs[running][0]",
        ),
    ],
    slow=Slow(pick_by_scanning, make_large_input),
)
