"""List the days off that a year's holiday rules give.

A rule is `("fixed", month, day)` or `("nth", month, weekday, n)`: the n-th such weekday of the
month (0 is Monday), or the n-th from its end if `n` is negative; `n` is never 0. A rule that names
a day which the month does not have gives nothing, and rules that name the same date count as one.

A holiday on Monday to Friday is a day off. Each holiday on a Saturday or Sunday, in date order,
gives instead the first later Monday to Friday that is neither a holiday nor already given as a
substitute, even in the next year (whose own holidays do not count). Return the days off as sorted
`YYYY-MM-DD` strings.
"""

from calendar import monthrange
from datetime import date, timedelta
from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program


def day_number(year: int, rule: tuple[Any, ...]) -> int:
    if rule[0] == "fixed":
        return int(rule[2])
    month, weekday, position = rule[1:]
    opening, length = monthrange(year, month)
    matches = list(range(1 + (weekday - opening) % 7, length + 1, 7))
    if abs(position) > len(matches):
        return 0
    return int(matches[position - 1] if position > 0 else matches[position])


def named_dates(year: int, rules: list[tuple[Any, ...]]) -> list[date]:
    found = set()
    for rule in rules:
        number = day_number(year, rule)
        if 1 <= number <= monthrange(year, rule[1])[1]:
            found.add(date(year, rule[1], number))
    return sorted(found)


def substitute(day: date, taken: list[date]) -> date:
    while day.weekday() >= 5 or day in taken:
        day += timedelta(days=1)
    return day


def observed_holidays(year: int, rules: list[tuple[Any, ...]]) -> list[str]:
    holidays = named_dates(year, rules)
    days_off = [day for day in holidays if day.weekday() < 5]
    for day in holidays:
        if day.weekday() >= 5:
            days_off.append(substitute(day, days_off))
    return [day.isoformat() for day in sorted(days_off)]


def make_input(rng: Random) -> tuple[object, ...]:
    month = rng.choice([2, 2, 4, 12])
    base = rng.choice([1, 24, 27, 28])
    rules: list[tuple[Any, ...]] = [
        ("fixed", month, base + rng.randint(0, 3)) for _ in range(rng.randint(0, 5))
    ]
    for _ in range(rng.randint(0, 2)):
        rules.append(
            ("nth", rng.choice([month, 5]), rng.randrange(7), rng.choice([1, 2, 4, 5, -1, -2, -5]))
        )
    rng.shuffle(rules)
    return rng.randint(2015, 2032), rules


PROGRAM = Program(
    entry=observed_holidays,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(Category.WRONG_VARIABLE, "substitute(day, days_off)", "substitute(day, holidays)"),
        Bug(
            Category.MISSING_EDGE_CASE,
            "    if abs(position) > len(matches):\n        return 0\n",
            "",
        ),
        Bug(Category.WRONG_RETURN, "in sorted(days_off)]", "in days_off]"),
    ],
)
