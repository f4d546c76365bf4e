"""Divide `capacity` whole units of bandwidth fairly among tenants.

`demands` maps a tenant to what it asks for; a negative demand counts as 0. The outcome is as if
units were dealt one at a time to the tenants in alphabetical order, round after round, skipping
those whose demand is met, until the units or the demand run out. Return `(shares, spare)`: a dict
with every tenant's units, and the number of units left over.
"""

from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program


def fill(demands: dict[str, int], capacity: int) -> dict[str, int]:
    if not demands:
        return {}
    level, extra = divmod(capacity, len(demands))
    modest = {name: demand for name, demand in demands.items() if demand <= level}
    if modest:
        hungry = {name: demand for name, demand in demands.items() if name not in modest}
        return modest | fill(hungry, capacity - sum(modest.values()))
    shares = dict.fromkeys(demands, level)
    for name in sorted(demands)[:extra]:
        shares[name] += 1
    return shares


def share_bandwidth(demands: dict[str, int], capacity: int) -> tuple[dict[str, int], int]:
    shares = fill({name: max(0, demand) for name, demand in demands.items()}, capacity)
    return shares, capacity - sum(shares.values())


def make_input(rng: Random) -> tuple[Any, ...]:
    return {
        name: rng.randint(-1, 9) for name in rng.sample("abcdef", rng.randint(0, 6))
    }, rng.randint(0, 22)


PROGRAM = Program(
    entry=share_bandwidth,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(
            Category.RECURSION, "capacity - sum(modest.values())", "capacity - level * len(modest)"
        ),
        Bug(Category.TYPE_ERROR, "sorted(demands)[:extra]", "list(demands)[:extra]"),
        Bug(Category.MISSING_EDGE_CASE, "    if not demands:\n        return {}\n", ""),
    ],
)
