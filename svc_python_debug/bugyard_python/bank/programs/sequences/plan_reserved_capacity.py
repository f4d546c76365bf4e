"""Find the cheapest way to pay for a server over a run of days.

`prices[d]` is the pay-as-you-go cost of day d, or None if the server is not needed that day. Each
plan is `(days, fee)`: for the fee it covers that many consecutive days (1 or more), from a day on
which the server is needed, and may run past the end. Plans can be bought any number of times but
may not overlap. Return `(cost, purchases)`, where `purchases` lists `(start_day, plan_index)` in
day order. Among equally cheap ways, decide day by day from the first: prefer paying as you go,
then the plan with the lowest index.
"""

from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program

Outcome = tuple[int, list[tuple[int, int]]]


def cheapest_from(
    day: int, prices: list[int | None], plans: list[tuple[int, int]], memo: dict[int, Outcome]
) -> Outcome:
    if day >= len(prices):
        return 0, []
    if day in memo:
        return memo[day]
    cost, purchases = cheapest_from(day + 1, prices, plans, memo)
    price = prices[day]
    if price is not None:
        cost += price
        for index, (days, fee) in enumerate(plans):
            rest, later = cheapest_from(day + days, prices, plans, memo)
            if fee + rest < cost:
                cost = fee + rest
                purchases = [(day, index), *later]
    memo[day] = (cost, purchases)
    return cost, purchases


def plan_reserved_capacity(prices: list[int | None], plans: list[tuple[int, int]]) -> Outcome:
    return cheapest_from(0, prices, plans, {})


def make_input(rng: Random) -> tuple[Any, ...]:
    lengths = rng.choices([1, 2, 2, 3, 4], k=rng.choice([0, 1, 2, 2, 3]))
    return rng.choices([None, 0, 1, 2, 3, 4, 5], k=rng.randint(0, 12)), [
        (days, days * 2 + rng.randint(-1, 2)) for days in lengths
    ]


PROGRAM = Program(
    entry=plan_reserved_capacity,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(
            Category.RECURSION,
            "cheapest_from(day + days, prices",
            "cheapest_from(day + days + 1, prices",
        ),
        Bug(
            Category.WRONG_VARIABLE,
            "purchases = [(day, index), *later]",
            "later.insert(0, (day, index))\n                purchases = later",
        ),
        Bug(
            Category.RECURSION, "memo[day] = (cost, purchases)", "memo[day + 1] = (cost, purchases)"
        ),
    ],
)
