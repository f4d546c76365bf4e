"""Express the time between two `YYYY-MM-DD` dates in years, months and days.

A monthly anniversary of `hired` falls on the same day number in a later month, or on that month's
last day if it is too short. Count the anniversaries up to and including `today` and split them
into years of 12 and the months left over. The days are those from the latest anniversary (or from
`hired`, if there is none) to `today`. Return the tuple `(years, months, days)`, or None if `today`
is before `hired`.
"""

from calendar import monthrange
from datetime import date, timedelta
from random import Random

from bugyard_python.authoring import Bug, Category, Program


def anniversary(hired: date, month_number: int) -> date:
    year, month = month_number // 12, month_number % 12 + 1
    return date(year, month, min(hired.day, monthrange(year, month)[1]))


def length_of_service(hired: str, today: str) -> tuple[int, int, int] | None:
    first = date.fromisoformat(hired)
    last = date.fromisoformat(today)
    if last < first:
        return None
    origin = first.year * 12 + first.month - 1
    current = last.year * 12 + last.month - 1
    if anniversary(first, current) > last:
        current -= 1
    years, months = divmod(current - origin, 12)
    return years, months, (last - anniversary(first, current)).days


def make_input(rng: Random) -> tuple[object, ...]:
    hired = date(
        rng.randint(2019, 2024), rng.choice([1, 3, 7, 12]), rng.choice([1, 10, 28, 29, 30, 31, 31])
    )
    later = anniversary(
        hired,
        hired.year * 12
        + hired.month
        - 1
        + rng.choice([0, 0, 1, 2, 11, 12, 13, 23, rng.randint(0, 60)]),
    )
    return str(hired), str(later + timedelta(days=rng.choice([-9, -1, 0, 0, 0, 1, 14])))


PROGRAM = Program(
    entry=length_of_service,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(
            Category.MISSING_EDGE_CASE,
            "if anniversary(first, current) > last:",
            "if first.day > last.day:",
        ),
        Bug(
            Category.WRONG_RETURN,
            "(last - anniversary(first, current)).days",
            "abs(last.day - first.day)",
        ),
        Bug(Category.WRONG_RETURN, "        return None", "        return 0, 0, 0"),
    ],
)
