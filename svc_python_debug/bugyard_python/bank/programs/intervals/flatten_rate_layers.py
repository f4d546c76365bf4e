"""Flatten overlapping rate periods into one timeline.

A layer is `(start, end, priority, rate)`, all integers, and covers `start` up to, but not
including, `end`; nothing if `end` is not after `start`. At each moment the covering layer with the
highest priority sets the rate, and of equal priorities the one latest in the list. Return the
timeline as `(start, end, rate)` tuples in order, without uncovered time. Stretches that touch and
have the same rate are one tuple. A rate of 0 is a rate like any other.
"""

from itertools import pairwise
from random import Random

from bugyard_python.authoring import Bug, Category, Program


def rate_at(layers: list[tuple[int, int, int, int]], moment: int) -> int | None:
    best = None
    found = None
    for start, end, priority, rate in layers:
        if start <= moment < end and (best is None or priority >= best):
            best = priority
            found = rate
    return found


def flatten_rate_layers(layers: list[tuple[int, int, int, int]]) -> list[tuple[int, int, int]]:
    cuts = sorted({edge for layer in layers for edge in layer[:2]})
    timeline: list[tuple[int, int, int]] = []
    for left, right in pairwise(cuts):
        rate = rate_at(layers, left)
        if rate is None:
            continue
        if timeline and timeline[-1][1:] == (left, rate):
            timeline[-1] = (timeline[-1][0], right, rate)
        else:
            timeline.append((left, right, rate))
    return timeline


def make_input(rng: Random) -> tuple[object, ...]:
    starts = [rng.randint(0, 12) for _ in range(rng.randint(0, 7))]
    return (
        [
            (start, start + rng.randint(-1, 7), rng.randint(-1, 2), rng.choice([0, 5, 5, 8]))
            for start in starts
        ],
    )


PROGRAM = Program(
    entry=flatten_rate_layers,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(Category.TYPE_ERROR, "if rate is None:", "if not rate:"),
        Bug(
            Category.MISSING_EDGE_CASE,
            "timeline[-1][1:] == (left, rate)",
            "timeline[-1][2] == rate",
        ),
        Bug(Category.TYPE_ERROR, "best is None or", "not best or"),
    ],
)
