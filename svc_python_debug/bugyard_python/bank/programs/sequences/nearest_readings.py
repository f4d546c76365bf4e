"""Attach the closest sensor reading to each event.

`readings` holds `(time, value)` pairs in any order. Those whose value is None are discarded first;
then, of several at one time, the last listed counts. For each time in `events`, give the value of
the reading nearest in time, the earlier one on a tie, or None if no reading is within `tolerance`
(inclusive). Return the values in the order of `events`.
"""

from bisect import bisect_left
from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program, Slow


def closest_time(times: list[int], moment: int) -> int:
    after = bisect_left(times, moment)
    if after == 0:
        return times[0]
    if after == len(times):
        return times[-1]
    if moment - times[after - 1] <= times[after] - moment:
        return times[after - 1]
    return times[after]


def nearest_readings(
    readings: list[tuple[int, int | None]], events: list[int], tolerance: int
) -> list[int | None]:
    values = {time: value for time, value in readings if value is not None}
    if not values:
        return [None] * len(events)
    times = sorted(values)
    matches = []
    for moment in events:
        time = closest_time(times, moment)
        matches.append(values[time] if abs(time - moment) <= tolerance else None)
    return matches


def nearest_by_scanning(
    readings: list[tuple[int, int | None]], events: list[int], tolerance: int
) -> list[int | None]:
    matches = []
    for moment in events:
        best = None
        match = None
        for time, value in readings:
            rank = (abs(time - moment), time)
            if value is not None and rank[0] <= tolerance and (best is None or rank <= best):
                best = rank
                match = value
        matches.append(match)
    return matches


def make_input(rng: Random) -> tuple[Any, ...]:
    readings = [
        (rng.randrange(12), rng.choice([None, 0, *range(8)])) for _ in range(rng.randint(0, 8))
    ]
    return readings, [rng.randint(-2, 13) for _ in range(rng.randint(2, 8))], rng.randint(0, 4)


def make_large_input(rng: Random) -> tuple[Any, ...]:
    readings = [(time, rng.randrange(500)) for time in rng.sample(range(400_000), 36_000)]
    return readings, [rng.randrange(400_000) for _ in range(3500)], 90_000


PROGRAM = Program(
    entry=nearest_readings,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(Category.TYPE_ERROR, "in readings if value is not None}", "in readings if value}"),
        Bug(Category.MISSING_EDGE_CASE, "    if after == 0:\n        return times[0]\n", ""),
        Bug(Category.TYPE_ERROR, "times = sorted(values)", "times = list(values)"),
    ],
    slow=Slow(nearest_by_scanning, make_large_input),
)
