"""Value a stock item at its moving average cost.

The item starts with no units and no value. `("receive", units, cents)` adds units that cost
`cents` in total. `("issue", units)` removes units, or all there are if that is fewer, and with
them their proportional share of the value, rounded to the nearest cent with halves up. `("count",
units)` sets the number of units after a stocktake and scales the value in proportion, with the
same rounding; with no units before, the value stays 0. `("freight", cents)` adds to the value if
any units are held, and is expensed otherwise. Received units are positive, and no number is
negative.

Return the tuple `(units, value, expensed)`, where `expensed` sums the value issued, the value lost
in stocktakes (less that gained) and the expensed freight.
"""

from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program


def share_of(value: int, part: int, whole: int) -> int:
    if whole == 0:
        return 0
    return (2 * value * part + whole) // (2 * whole)


def moving_average_stock(movements: list[tuple[Any, ...]]) -> tuple[int, int, int]:
    units = value = expensed = 0
    for kind, amount, *extra in movements:
        if kind == "receive":
            units += amount
            value += extra[0]
        elif kind == "issue":
            issued = min(amount, units)
            cost = share_of(value, issued, units)
            units -= issued
            value -= cost
            expensed += cost
        elif kind == "count":
            revalued = share_of(value, amount, units)
            expensed += value - revalued
            units, value = amount, revalued
        elif units > 0:
            value += amount
        else:
            expensed += amount
    return units, value, expensed


def make_input(rng: Random) -> tuple[object, ...]:
    movements: list[tuple[Any, ...]] = []
    for index in range(rng.randint(2, 7)):
        receipt = ("receive", rng.randint(1, 6), rng.randint(0, 99))
        others = [
            ("issue", rng.randint(0, 5)),
            ("issue", 1),
            ("count", rng.randint(0, 6)),
            ("freight", rng.randint(1, 20)),
        ]
        movements.append(receipt if rng.random() < (0.25 if index else 0.8) else rng.choice(others))
    return (movements,)


PROGRAM = Program(
    entry=moving_average_stock,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(
            Category.TYPE_ERROR,
            "(2 * value * part + whole) // (2 * whole)",
            "round(value / whole) * part",
        ),
        Bug(
            Category.WRONG_VARIABLE,
            "share_of(value, issued, units)",
            "share_of(value, amount, units)",
        ),
        Bug(
            Category.MISSING_EDGE_CASE,
            "expensed += value - revalued",
            "expensed += max(0, value - revalued)",
        ),
    ],
)
