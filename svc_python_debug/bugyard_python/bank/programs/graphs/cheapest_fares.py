"""Price every airport that can be reached from `origin` in at most `max_legs` flights.

`flights` holds one-way `(source, target, price)` triples, with prices of 0 or more. A trip costs
the sum of its flights, plus `transfer_fee` for each change of plane. Return a dict from each
reachable airport other than `origin` to `(cost, legs)`: the lowest cost, and the fewest flights
among the allowed trips of that cost. `max_legs` may be 0.
"""

from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program


def cheapest_fares(
    flights: list[tuple[str, str, int]], origin: str, max_legs: int, transfer_fee: int
) -> dict[str, tuple[int, int]]:
    best = {origin: (0, 0)}
    for _ in range(max_legs):
        before = dict(best)
        for source, target, price in flights:
            if source not in before:
                continue
            cost, legs = before[source]
            if legs > 0:
                cost += transfer_fee
            offer = (cost + price, legs + 1)
            if target not in best or offer < best[target]:
                best[target] = offer
    del best[origin]
    return best


def make_input(rng: Random) -> tuple[Any, ...]:
    flights = [
        (*rng.sample("ABCD", 2), rng.choice([0, 0, 1, 2, 3, 8])) for _ in range(rng.randint(4, 11))
    ]
    return flights, rng.choice("ABCD"), rng.choice([0, 1, 1, 1, 2, 2, 2, 3, 4]), rng.randint(0, 3)


PROGRAM = Program(
    entry=cheapest_fares,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(Category.WRONG_VARIABLE, "before = dict(best)", "before = best"),
        Bug(Category.WRONG_VARIABLE, "if legs > 0:", "if cost > 0:"),
        Bug(
            Category.WRONG_RETURN,
            "    del best[origin]\n    return best",
            "    return {airport: fare for airport, fare in best.items() if fare[0]}",
        ),
    ],
)
