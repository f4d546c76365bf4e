"""Work out when a support ticket falls due, counting only office hours.

Moments are `YYYY-MM-DD HH:MM` strings. `hours` maps a weekday (0 is Monday) to that day's single
opening period `HH:MM-HH:MM`, which ends after it starts and before midnight. The office is shut on
other weekdays and on the `YYYY-MM-DD` dates in `holidays`. Return the earliest moment by which
`minutes` minutes of office time have passed since `opened`; this may be exactly a closing time. If
`minutes` is 0 or less, return `opened`. Otherwise, raises ValueError if `hours` is empty.
"""

from datetime import date, timedelta
from random import Random

from bugyard_python.authoring import Bug, Category, Program


def to_minutes(clock: str) -> int:
    hour, minute = clock.split(":")
    return int(hour) * 60 + int(minute)


def to_moment(day: date, minute: int) -> str:
    return f"{day.isoformat()} {minute // 60:02d}:{minute % 60:02d}"


def office_period(day: date, hours: dict[int, str], holidays: list[str]) -> tuple[int, int]:
    if day.weekday() not in hours or day.isoformat() in holidays:
        return 0, 0
    opens, closes = hours[day.weekday()].split("-")
    return to_minutes(opens), to_minutes(closes)


def support_deadline(opened: str, minutes: int, hours: dict[int, str], holidays: list[str]) -> str:
    if minutes <= 0:
        return opened
    if not hours:
        raise ValueError("the office never opens")
    day_text, clock = opened.split(" ")
    day = date.fromisoformat(day_text)
    now = to_minutes(clock)
    while True:
        opens, closes = office_period(day, hours, holidays)
        begin = max(now, opens)
        available = max(0, closes - begin)
        if minutes <= available:
            return to_moment(day, begin + minutes)
        minutes -= available
        day += timedelta(days=1)
        now = 0


def make_input(rng: Random) -> tuple[object, ...]:
    day = date(2024, 2, 15) + timedelta(days=rng.randrange(30))
    periods = ["09:00-12:00", "08:30-10:00", "00:00-02:00", "13:00-17:00"]
    hours = {
        weekday: rng.choice(periods)
        for weekday in sorted(
            rng.sample(range(7), rng.choice([0, 2, 3, 4, 4, 5, 5, 5, 6, 6, 7, 7]))
        )
    }
    holidays = [str(day + timedelta(days=rng.randint(0, 3))) for _ in range(rng.randint(0, 2))]
    opened = to_moment(day, rng.choice([0, 60, 510, 540, 570, 599, 600, 720, 900, 1100]))
    return (
        opened,
        rng.choice([-5, 0, 1, 30, 60, 90, 90, 120, 180, 181, 240, 270, 360]),
        hours,
        holidays,
    )


PROGRAM = Program(
    entry=support_deadline,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(Category.MISSING_EDGE_CASE, "max(0, closes - begin)", "closes - begin"),
        Bug(
            Category.WRONG_VARIABLE,
            "to_moment(day, begin + minutes)",
            "to_moment(day, now + minutes)",
        ),
        Bug(Category.TYPE_ERROR, "day.isoformat() in holidays", "day in holidays"),
    ],
)
