"""Replay lookups through a cache with a probation and a protected segment.

Each segment is ordered from least to most recently used and holds at most its given size, which
may be 0. A key in neither segment is a miss and joins probation as its most recent. A key in
either segment is a hit and becomes the most recent of the protected segment, leaving probation if
it was there. If protected is then too large, its least recent key moves to probation as the most
recent. Last, if probation is too large, its least recent key leaves the cache. Return `(hits,
probation, protected)`: a count and the two final lists of keys.
"""

from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program


def pop_overflow(segment: list[str], size: int) -> list[str]:
    overflow = []
    while len(segment) > size:
        overflow.append(segment.pop(0))
    return overflow


def segmented_cache_contents(
    keys: list[str], probation_size: int, protected_size: int
) -> tuple[int, list[str], list[str]]:
    probation: list[str] = []
    protected: list[str] = []
    hits = 0
    for key in keys:
        home = protected if key in protected else probation
        if key in home:
            hits += 1
            home.remove(key)
            protected.append(key)
            probation.extend(pop_overflow(protected, protected_size))
        else:
            probation.append(key)
        pop_overflow(probation, probation_size)
    return hits, probation, protected


def make_input(rng: Random) -> tuple[Any, ...]:
    return (
        rng.choices("aabbccde", k=rng.randint(0, 18)),
        rng.choice([0, 1, 2, 2, 3, 3, 3]),
        rng.choice([0, 1, 1, 2, 2, 3]),
    )


PROGRAM = Program(
    entry=segmented_cache_contents,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(
            Category.WRONG_VARIABLE,
            "probation.extend(pop_overflow(protected, protected_size))",
            "probation[:0] = pop_overflow(protected, protected_size)",
        ),
        Bug(Category.WRONG_VARIABLE, "protected: list[str] = []", "protected = probation"),
        Bug(Category.WRONG_VARIABLE, "home.remove(key)", "home.pop(0)"),
    ],
)
