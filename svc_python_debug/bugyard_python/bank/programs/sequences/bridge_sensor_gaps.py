"""Fill short gaps in a series of integer readings.

A gap is a maximal run of None. One longer than `max_gap` is left as it is, and so is a gap at the
start. A gap at the end repeats the last reading. A gap between two readings is filled along the
straight line between them, each value rounded to the nearest integer, with halves going up
(towards positive infinity). Return the filled list.
"""

from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program


def interpolate(before: int, after: int, missing: int) -> list[int]:
    steps = missing + 1
    rise = after - before
    return [before + (2 * rise * step + steps) // (2 * steps) for step in range(1, steps)]


def bridge_sensor_gaps(readings: list[int | None], max_gap: int) -> list[int | None]:
    filled = list(readings)
    last = None
    missing = 0
    for index, reading in enumerate(readings):
        if reading is None:
            missing += 1
            continue
        if last is not None and missing <= max_gap:
            filled[index - missing : index] = interpolate(last, reading, missing)
        last = reading
        missing = 0
    if missing <= max_gap:
        filled[len(filled) - missing :] = [last] * missing
    return filled


def make_input(rng: Random) -> tuple[Any, ...]:
    return [
        None if rng.random() < 0.45 else rng.choice([0, *range(-4, 9)])
        for _ in range(rng.randint(0, 16))
    ], rng.choice([0, 1, 2, 2, 3, 3])


PROGRAM = Program(
    entry=bridge_sensor_gaps,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(
            Category.TYPE_ERROR,
            "(2 * rise * step + steps) // (2 * steps)",
            "round(rise * step / steps)",
        ),
        Bug(Category.MISSING_EDGE_CASE, "filled[len(filled) - missing :]", "filled[-missing:]"),
        Bug(Category.TYPE_ERROR, "if last is not None and", "if last and"),
    ],
)
