"""Promise each order the day on which it can ship complete.

`on_hand` units are there on day 0; it may be negative, for units already owed. `deliveries` holds
`(day, units)` pairs in any order, with days of 0 or more and positive units. `orders` holds
`(wanted_day, units)` pairs, likewise, and is served in list order. An order is promised the first
day, no earlier than its `wanted_day`, by the end of which the total supply covers it and all
orders accepted before it. An order that the supply never covers is refused and reserves nothing.
Return the day of each order, or None if it is refused.
"""

from bisect import bisect_left
from random import Random

from bugyard_python.authoring import Bug, Category, Program, Slow


def promise_dates(
    on_hand: int, deliveries: list[tuple[int, int]], orders: list[tuple[int, int]]
) -> list[int | None]:
    days = [0]
    supply = [on_hand]
    for day, units in sorted(deliveries):
        days.append(day)
        supply.append(supply[-1] + units)
    reserved = 0
    promises: list[int | None] = []
    for wanted_day, units in orders:
        position = bisect_left(supply, reserved + units)
        if position == len(supply):
            promises.append(None)
        else:
            reserved += units
            promises.append(max(wanted_day, days[position]))
    return promises


def recount_deliveries(
    on_hand: int, deliveries: list[tuple[int, int]], orders: list[tuple[int, int]]
) -> list[int | None]:
    reserved = 0
    promises: list[int | None] = []
    for wanted_day, units in orders:
        free = on_hand - reserved
        ready = 0
        for day, arriving in sorted(deliveries):
            if free < units:
                free += arriving
                ready = day
        if free >= units:
            reserved += units
        promises.append(max(wanted_day, ready) if free >= units else None)
    return promises


def make_input(rng: Random) -> tuple[object, ...]:
    deliveries, orders = (
        [(rng.randint(0, last), rng.randint(1, 5)) for _ in range(rng.randint(low, 5))]
        for low, last in ((0, 12), (1, 5))
    )
    return rng.randint(-2, 7), deliveries, orders


def make_large_input(rng: Random) -> tuple[object, ...]:
    deliveries = [(day // 9, 1 + day % 9) for day in range(150_000)]
    return 100, deliveries, [(rng.randrange(3000), rng.randint(1, 260)) for _ in range(6000)]


PROGRAM = Program(
    entry=promise_dates,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(Category.WRONG_VARIABLE, "supply[-1] + units", "supply[0] + units"),
        Bug(
            Category.MISSING_EDGE_CASE,
            "            promises.append(None)\n",
            "            reserved += units\n            promises.append(None)\n",
        ),
        Bug(
            Category.WRONG_RETURN,
            "max(wanted_day, days[position])",
            "max(wanted_day, days[position - 1])",
        ),
    ],
    slow=Slow(recount_deliveries, make_large_input),
)
