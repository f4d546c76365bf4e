"""Spread requests over weighted backends without bursts.

`weights` maps each backend to its weight, 0 or more. Every backend has a credit, at first 0. Each
entry of `outages` is one request, and lists the backends that are down for it. A backend is
eligible if it is not down and its weight is positive. For each request, every eligible backend
gains its weight in credit; the one with the most credit is picked, the alphabetically first on a
tie, and loses the total weight of the eligible backends. Other backends keep their credit. Return
the picks in order, with None where no backend is eligible.
"""

from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program


def pick_backend(eligible: dict[str, int], credit: dict[str, int]) -> str | None:
    if not eligible:
        return None
    for name, weight in eligible.items():
        credit[name] += weight
    winner = max(sorted(eligible), key=lambda name: credit[name])
    credit[winner] -= sum(eligible.values())
    return winner


def smooth_backend_picks(weights: dict[str, int], outages: list[list[str]]) -> list[str | None]:
    credit = dict.fromkeys(weights, 0)
    picks = []
    for down in outages:
        eligible = {
            name: weight for name, weight in weights.items() if weight > 0 and name not in down
        }
        picks.append(pick_backend(eligible, credit))
    return picks


def make_input(rng: Random) -> tuple[Any, ...]:
    names = rng.sample("abcd", rng.randint(2, 4))
    return {name: rng.randint(0, 4) for name in names}, [
        rng.sample(names, rng.choice([0, 0, 0, 1, 2])) for _ in range(rng.randint(0, 12))
    ]


PROGRAM = Program(
    entry=smooth_backend_picks,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(Category.WRONG_VARIABLE, "max(sorted(eligible),", "max(sorted(credit),"),
        Bug(
            Category.WRONG_VARIABLE,
            "pick_backend(eligible, credit))",
            "pick_backend(eligible, dict(credit)))",
        ),
        Bug(Category.MISSING_EDGE_CASE, "max(sorted(eligible), key", "max(eligible, key"),
    ],
)
