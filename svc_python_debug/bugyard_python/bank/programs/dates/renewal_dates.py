"""List the dates on which a subscription renews.

Dates are `YYYY-MM-DD` strings. The subscription starts on `start` and renews every `months`
calendar months, on the same day of the month as `start`, or on the last day of a month too short
for that. A short month does not affect later renewals. Return the renewals up to and including
`until`, in order; `start` itself is not one. Raises ValueError if `months` is less than 1.
"""

from calendar import monthrange
from datetime import date, timedelta
from random import Random

from bugyard_python.authoring import Bug, Category, Program


def add_months(day: date, count: int) -> date:
    years, index = divmod(day.month - 1 + count, 12)
    year = day.year + years
    last = monthrange(year, index + 1)[1]
    return date(year, index + 1, min(day.day, last))


def renewal_dates(start: str, months: int, until: str) -> list[str]:
    if months < 1:
        raise ValueError("months must be positive")
    anchor = date.fromisoformat(start)
    end = date.fromisoformat(until)
    renewals: list[str] = []
    due = add_months(anchor, months)
    while due <= end:
        renewals.append(due.isoformat())
        due = add_months(anchor, months * (len(renewals) + 1))
    return renewals


def make_input(rng: Random) -> tuple[object, ...]:
    start = date(
        rng.choice([2022, 2023, 2023, 2024]),
        rng.choice([1, 5, 8, 10, 12]),
        rng.choice([1, 15, 29, 30, 31, 31]),
    )
    months = rng.choice([1, 1, 2, 3, 6, 12]) if rng.random() < 0.93 else rng.choice([0, -1])
    until = add_months(start, months * rng.randint(0, 6)) + timedelta(
        days=rng.choice([-1, 0, 0, 1, 9])
    )
    return str(start), months, str(until)


PROGRAM = Program(
    entry=renewal_dates,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(
            Category.WRONG_VARIABLE,
            "add_months(anchor, months * (len(renewals) + 1))",
            "add_months(due, months)",
        ),
        Bug(
            Category.WRONG_VARIABLE,
            "monthrange(year, index + 1)",
            "monthrange(day.year, index + 1)",
        ),
        Bug(Category.TYPE_ERROR, "due.isoformat()", "str(due.toordinal())"),
    ],
)
