"""Split stays into the nights that fall in each ISO week.

A stay is `(arrival, departure)`, both `YYYY-MM-DD`. Its nights are dated from `arrival` up to, but
not including, `departure`; it has none if `departure` is not later. Return a dict from week label
to the number of nights over all stays, without weeks that have none. A label has the form
`2021-W03`: the ISO 8601 week-numbering year and the two-digit ISO week (weeks start on Monday).
"""

from datetime import date, timedelta
from random import Random

from bugyard_python.authoring import Bug, Category, Program


def week_label(day: date) -> str:
    thursday = day + timedelta(days=3 - day.weekday())
    week = (thursday - date(thursday.year, 1, 1)).days // 7 + 1
    return f"{thursday.year}-W{week:02d}"


def split_by_iso_week(stays: list[tuple[str, str]]) -> dict[str, int]:
    nights: dict[str, int] = {}
    for arrival, departure in stays:
        day = date.fromisoformat(arrival)
        end = date.fromisoformat(departure)
        while day < end:
            stop = min(end, day + timedelta(days=7 - day.weekday()))
            label = week_label(day)
            nights[label] = nights.get(label, 0) + (stop - day).days
            day = stop
    return nights


def make_input(rng: Random) -> tuple[object, ...]:
    base = date(rng.randint(2014, 2027), rng.choice([1, 1, 1, 3]), 1)
    starts = [
        base + timedelta(days=rng.randint(-10, 6))
        for _ in range(rng.choice([0, 1, 1, 2, 2, 2, 3, 3, 4]))
    ]
    return ([(str(day), str(day + timedelta(days=rng.randint(-1, 12)))) for day in starts],)


PROGRAM = Program(
    entry=split_by_iso_week,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(Category.WRONG_VARIABLE, 'f"{thursday.year}-W', 'f"{day.year}-W'),
        Bug(Category.WRONG_VARIABLE, "label = week_label(day)", "label = week_label(stop)"),
        Bug(Category.TYPE_ERROR, "{week:02d}", "{week}"),
    ],
)
