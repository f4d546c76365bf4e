"""Decide how many replicas to run after each load sample.

`loads` has one sample per tick, or None where the metric is missing. A missing sample changes
nothing and is left out of the history. The need for a sample is the load divided by `per_replica`,
rounded up, then clamped to `bounds`, a `(lowest, highest)` pair with `lowest` of 1 or more. The
pool starts at `lowest`.

If the need is above the current size the pool grows to it, but at most doubles. Otherwise it
shrinks towards the highest need among the last `memory` samples (1 or more), this one included, by
at most one replica, and stays as it is if that need is not below its size. Return the size after
each tick.
"""

from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program


def replicas_needed(load: int, per_replica: int, bounds: tuple[int, int]) -> int:
    lowest, highest = bounds
    need = (load + per_replica - 1) // per_replica
    return max(lowest, min(highest, need))


def next_size(size: int, needs: list[int]) -> int:
    if needs[-1] > size:
        return min(needs[-1], size * 2)
    if max(needs) < size:
        return size - 1
    return size


def autoscaler_replicas(
    loads: list[int | None], per_replica: int, bounds: tuple[int, int], memory: int
) -> list[int]:
    size = bounds[0]
    needs = []
    sizes = []
    for load in loads:
        if load is not None:
            needs.append(replicas_needed(load, per_replica, bounds))
            size = next_size(size, needs[-memory:])
        sizes.append(size)
    return sizes


def make_input(rng: Random) -> tuple[Any, ...]:
    lowest = rng.randint(1, 2)
    return (
        rng.choices([None, 0, 0, 3, 5, 6, 10, 11, 15, 20, 31], k=rng.randint(0, 13)),
        rng.randint(3, 5),
        (lowest, lowest + rng.randint(1, 6)),
        rng.randint(1, 3),
    )


PROGRAM = Program(
    entry=autoscaler_replicas,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(Category.TYPE_ERROR, "if load is not None:", "if load:"),
        Bug(
            Category.TYPE_ERROR,
            "(load + per_replica - 1) // per_replica",
            "round(load / per_replica)",
        ),
        Bug(Category.WRONG_RETURN, "return size - 1", "return max(needs)"),
    ],
)
