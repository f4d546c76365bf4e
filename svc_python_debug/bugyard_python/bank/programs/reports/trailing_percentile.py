"""Compute a latency percentile over a trailing window of time.

`samples` holds `(time, value)` pairs in non-decreasing order of time; a value of None is a failed
probe and is in no window. A sample's window holds the values of that sample and of those before it
in the list whose time is greater than its own time less `span` (1 or more). For each sample return
the window's nearest-rank percentile: the smallest value such that at least `percent` (0 to 100)
percent of the window is at or below it, or None if the window is empty.
"""

from bisect import bisect_left, insort
from random import Random

from bugyard_python.authoring import Bug, Category, Program, Slow


def nearest_rank(ordered: list[int], percent: int) -> int | None:
    if not ordered:
        return None
    rank = (len(ordered) * percent + 99) // 100
    return ordered[max(rank, 1) - 1]


def trailing_percentile(
    samples: list[tuple[int, int | None]], span: int, percent: int
) -> list[int | None]:
    window: list[int] = []
    oldest = 0
    results = []
    for time, value in samples:
        if value is not None:
            insort(window, value)
        while samples[oldest][0] <= time - span:
            leaving = samples[oldest][1]
            if leaving is not None:
                del window[bisect_left(window, leaving)]
            oldest += 1
        results.append(nearest_rank(window, percent))
    return results


def sort_every_window(
    samples: list[tuple[int, int | None]], span: int, percent: int
) -> list[int | None]:
    results = []
    for position, (time, _) in enumerate(samples):
        window = []
        for earlier, value in samples[: position + 1]:
            if earlier > time - span and value is not None:
                window.append(value)
        results.append(nearest_rank(sorted(window), percent))
    return results


def make_input(rng: Random) -> tuple[object, ...]:
    times = sorted(rng.choices(range(12), k=rng.randint(0, 10)))
    return (
        [(time, rng.choice([None, 0, *rng.choices(range(1, 30), k=4)])) for time in times],
        rng.randint(1, 7),
        rng.choice([0, 1, 25, 34, 50, 50, 51, 75, 99, 100]),
    )


def make_large_input(rng: Random) -> tuple[object, ...]:
    # Latencies fall, so each one is near the window's largest when it leaves.
    times = sorted(rng.choices(range(30_000), k=30_000))
    return [(time, 4 * 10**9 - 999 * time + rng.randrange(9999)) for time in times], 15_000, 95


PROGRAM = Program(
    entry=trailing_percentile,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(Category.MISSING_EDGE_CASE, "max(rank, 1) - 1", "rank - 1"),
        Bug(Category.TYPE_ERROR, "if leaving is not None:", "if leaving:"),
        Bug(
            Category.TYPE_ERROR,
            "(len(ordered) * percent + 99) // 100",
            "round(len(ordered) * percent / 100)",
        ),
    ],
    slow=Slow(sort_every_window, make_large_input),
)
