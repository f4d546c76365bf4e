"""Pack order lines into parcels.

Each line is `(name, weight, quantity)`, with a unique name and a positive weight. Units are packed
one at a time, heaviest first, then by name. Each goes into the open parcel that has the least
spare weight among those that can take it, the earliest opened on a tie, or else into a new parcel.
A parcel holds at most `max_weight` and at most `max_units` units (1 or more). Return the parcels
in the order opened, each a dict from name to its number of units. Raises ValueError if a line with
a quantity above 0 has a weight above `max_weight`.
"""

from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program


def best_parcel(loads: list[list[int]], weight: int, max_weight: int, max_units: int) -> int | None:
    fitting = [
        index
        for index, load in enumerate(loads)
        if len(load) < max_units and sum(load) + weight <= max_weight
    ]
    return max(fitting, key=lambda index: sum(loads[index]), default=None)


def pack_parcels(
    lines: list[tuple[str, int, int]], max_weight: int, max_units: int
) -> list[dict[str, int]]:
    loads: list[list[int]] = []
    parcels: list[dict[str, int]] = []
    for name, weight, quantity in sorted(lines, key=lambda line: (-line[1], line[0])):
        for _ in range(quantity):
            if weight > max_weight:
                raise ValueError(f"{name} is too heavy")
            index = best_parcel(loads, weight, max_weight, max_units)
            if index is None:
                index = len(parcels)
                loads.append([])
                parcels.append({})
            loads[index].append(weight)
            parcels[index][name] = parcels[index].get(name, 0) + 1
    return parcels


def make_input(rng: Random) -> tuple[Any, ...]:
    limit = rng.randint(7, 10)
    lines = [
        (name, rng.choice([1, 1, 2, 2, 3, 3, 4, 4, 5, 6, 6, 7, 8]), rng.randint(0, 3))
        for name in rng.sample("abcdef", rng.randint(1, 6))
    ]
    return lines, limit, rng.randint(2, 4)


PROGRAM = Program(
    entry=pack_parcels,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(Category.TYPE_ERROR, "if index is None:", "if not index:"),
        Bug(Category.WRONG_VARIABLE, "len(load) < max_units", "len(set(load)) < max_units"),
        Bug(
            Category.MISSING_EDGE_CASE,
            "key=lambda line: (-line[1], line[0])",
            "key=lambda line: -line[1]",
        ),
    ],
)
