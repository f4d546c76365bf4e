"""Count, for each radio beacon, the others that it can hear.

`beacons` holds integer `(x, y)` positions, which may be negative and may coincide. A beacon hears
every other beacon at a straight-line distance of `reach` or less, but not itself. `reach` is an
integer of 0 or more. Return one count per beacon, in order.
"""

from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program


def bucket_beacons(
    beacons: list[tuple[int, int]], side: int
) -> dict[tuple[int, int], list[tuple[int, int]]]:
    buckets: dict[tuple[int, int], list[tuple[int, int]]] = {}
    for x, y in beacons:
        buckets.setdefault((x // side, y // side), []).append((x, y))
    return buckets


def beacons_in_range(beacons: list[tuple[int, int]], reach: int) -> list[int]:
    side = max(1, reach)
    buckets = bucket_beacons(beacons, side)
    counts = []
    for x, y in beacons:
        column, row = x // side, y // side
        nearby: list[tuple[int, int]] = []
        for across in (-1, 0, 1):
            for down in (-1, 0, 1):
                nearby.extend(buckets.get((column + across, row + down), []))
        heard = [(a, b) for a, b in nearby if (a - x) ** 2 + (b - y) ** 2 <= reach * reach]
        counts.append(len(heard) - 1)
    return counts


def make_input(rng: Random) -> tuple[Any, ...]:
    beacons = [(rng.randint(-4, 4), rng.randint(-3, 3)) for _ in range(rng.randint(0, 11))]
    return beacons + rng.sample(beacons, min(len(beacons), rng.choice([0, 0, 1]))), rng.choice(
        [0, 1, 2, 2, 3, 3, 5]
    )


PROGRAM = Program(
    entry=beacons_in_range,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(
            Category.TYPE_ERROR,
            "column, row = x // side, y // side",
            "column, row = int(x / side), int(y / side)",
        ),
        Bug(Category.TYPE_ERROR, "len(heard) - 1", "len(set(heard)) - 1"),
        Bug(Category.MISSING_EDGE_CASE, "side = max(1, reach)", "side = reach"),
    ],
)
