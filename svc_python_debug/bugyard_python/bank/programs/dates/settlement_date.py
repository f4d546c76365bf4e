"""Find the day on which a trade settles.

Dates are `YYYY-MM-DD` strings. A business day is a Monday to Friday that is not in `holidays`. A
trade placed on a business day at an `hour` before `cutoff` is booked that day; any other trade is
booked on the next business day after `placed`. It settles `lag` business days after it is booked,
or that many before if `lag` is negative, or on the day itself if `lag` is 0. Return the tuple
`(booked, settled)` of dates.
"""

from datetime import date, timedelta
from random import Random

from bugyard_python.authoring import Bug, Category, Program


def is_open(day: date, closed: set[str]) -> bool:
    return day.weekday() < 5 and day.isoformat() not in closed


def next_open(day: date, step: int, closed: set[str]) -> date:
    day += timedelta(days=step)
    while not is_open(day, closed):
        day += timedelta(days=step)
    return day


def settlement_date(
    placed: str, hour: int, cutoff: int, lag: int, holidays: list[str]
) -> tuple[str, str]:
    closed = set(holidays)
    booked = date.fromisoformat(placed)
    if hour >= cutoff or not is_open(booked, closed):
        booked = next_open(booked, 1, closed)
    settled = booked
    step = -1 if lag < 0 else 1
    for _ in range(abs(lag)):
        settled = next_open(settled, step, closed)
    return booked.isoformat(), settled.isoformat()


def make_input(rng: Random) -> tuple[object, ...]:
    day = date(2024, 12, 1) + timedelta(days=rng.randrange(100))
    holidays = [str(day + timedelta(days=rng.randint(-3, 6))) for _ in range(rng.randint(0, 4))]
    return str(day), rng.randint(13, 17), rng.choice([15, 16, 17]), rng.randint(-3, 5), holidays


PROGRAM = Program(
    entry=settlement_date,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(Category.TYPE_ERROR, "day.isoformat() not in closed", "day not in closed"),
        Bug(Category.MISSING_EDGE_CASE, " or not is_open(booked, closed):", ":"),
        Bug(
            Category.WRONG_VARIABLE,
            "next_open(settled, step, closed)",
            "next_open(booked, step, closed)",
        ),
    ],
)
