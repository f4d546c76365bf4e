"""Find the stretches in which enough people are free to meet.

`calendars` holds one list per person of half-open `(start, end)` busy periods, with integer `start
< end`, in any order; one person's periods may overlap. Only time from `opens` up to, but not
including, `closes` counts. Return, in order, the maximal `(start, end)` tuples throughout which at
most `may_miss` people are busy (not necessarily the same people all along), keeping those at least
`length` long. `length` is at least 1 and `may_miss` at least 0.
"""

from itertools import pairwise
from random import Random

from bugyard_python.authoring import Bug, Category, Program


def busy_people(calendars: list[list[tuple[int, int]]], moment: int) -> int:
    return sum(any(start <= moment < end for start, end in busy) for busy in calendars)


def touches(slots: list[tuple[int, int]], moment: int) -> bool:
    return bool(slots) and slots[-1][1] == moment


def long_enough(slots: list[tuple[int, int]], length: int) -> list[tuple[int, int]]:
    return [(start, end) for start, end in slots if end - start >= length]


def common_free_slots(
    calendars: list[list[tuple[int, int]]], opens: int, closes: int, length: int, may_miss: int
) -> list[tuple[int, int]]:
    edges = {edge for busy in calendars for period in busy for edge in period}
    cuts = sorted(edge for edge in edges | {opens, closes} if opens <= edge <= closes)
    slots: list[tuple[int, int]] = []
    for left, right in pairwise(cuts):
        if busy_people(calendars, left) > may_miss:
            continue
        joined = slots.pop()[0] if touches(slots, left) else left
        slots.append((joined, right))
    return long_enough(slots, length)


def make_input(rng: Random) -> tuple[object, ...]:
    calendars = []
    for _ in range(rng.randint(0, 4)):
        starts = [rng.randint(0, 15) for _ in range(rng.randint(0, 4))]
        calendars.append([(start, start + rng.randint(1, 4)) for start in starts])
    return (
        calendars,
        rng.randint(0, 5),
        rng.choice([4, 10, 12, 14, 16, 18]),
        rng.randint(1, 4),
        rng.choice([0, 0, 1, 1, 2]),
    )


PROGRAM = Program(
    entry=common_free_slots,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(Category.TYPE_ERROR, "sum(any(start", "sum(sum(start"),
        Bug(Category.MISSING_EDGE_CASE, "edges | {opens, closes}", "edges | {opens}"),
        Bug(Category.WRONG_VARIABLE, "slots.pop()[0]", "slots.pop()[1]"),
    ],
)
