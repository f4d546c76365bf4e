"""Evaluate a calendar rule over the integer days `first` to `last`, both included.

Day 0 is a Monday, and days may be negative. A rule is a tuple:
- `("weekday", w)`: the days on weekday `w` (0 is Monday);
- `("between", a, b)`: days `a` to `b`, both included;
- `("not", rule)`: the days that `rule` does not select;
- `("shift", n, rule)`: the days that lie `n` days after one that `rule` selects, even if that one
  is outside `first` to `last`;
- `("any", rules)` and `("all", rules)`: the days that at least one, or every one, of a list
  selects. An empty `any` selects no day and an empty `all` every day.

Return the selected days in increasing order.
"""

from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program


def selected(rule: tuple[Any, ...], first: int, last: int) -> set[int]:
    days = set(range(first, last + 1))
    kind = rule[0]
    if kind == "weekday":
        return {day for day in days if day % 7 == rule[1]}
    if kind == "between":
        return days & set(range(rule[1], rule[2] + 1))
    if kind == "not":
        return days - selected(rule[1], first, last)
    if kind == "shift":
        gap = rule[1]
        return {day + gap for day in selected(rule[2], first - gap, last - gap)}
    parts = [selected(part, first, last) for part in rule[1]]
    if kind == "all":
        return days.intersection(*parts)
    return set().union(*parts)


def select_calendar_days(rule: tuple[Any, ...], first: int, last: int) -> list[int]:
    return sorted(selected(rule, first, last))


def make_rule(rng: Random, depth: int) -> tuple[Any, ...]:
    if depth == 0 or rng.random() < 0.15:
        low = rng.randint(-4, 9)
        return rng.choice(
            [("weekday", rng.randrange(7)), ("between", low, low + rng.randint(-1, 8))]
        )
    kind = rng.choice(["not", "shift", "any", "all"])
    if kind == "not":
        return kind, make_rule(rng, depth - 1)
    if kind == "shift":
        return kind, rng.randint(-3, 4), make_rule(rng, depth - 1)
    return kind, [make_rule(rng, depth - 1) for _ in range(rng.choice([0, 1, 2, 2, 2, 3]))]


def make_input(rng: Random) -> tuple[object, ...]:
    first = rng.randint(-4, 3)
    return make_rule(rng, rng.randint(1, 3)), first, first + rng.randint(-1, 14)


PROGRAM = Program(
    entry=select_calendar_days,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(
            Category.RECURSION,
            "selected(rule[2], first - gap, last - gap)",
            "selected(rule[2], first, last)",
        ),
        Bug(Category.RECURSION, "for part in rule[1]]", "for part in rule[1][1:]]"),
        Bug(
            Category.MISSING_EDGE_CASE,
            "days & set(range(rule[1], rule[2] + 1))",
            "set(range(rule[1], rule[2] + 1))",
        ),
    ],
)
