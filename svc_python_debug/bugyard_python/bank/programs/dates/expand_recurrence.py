"""List the dates of a repeating event.

Dates are `YYYY-MM-DD` strings. `rule` is `KEY=value` pairs joined by `;`. `FREQ` is `DAILY`,
`WEEKLY` or `MONTHLY`, which makes a period a day, a Monday-to-Sunday week or a calendar month. The
period that holds `start` is active, and so is every `INTERVAL`-th one after it (default 1).

With `BYDAY`, a comma-separated list from `MO TU WE TH FR SA SU` in any order, an active period
offers all its days that fall on those weekdays. Without it, a day offers itself, a week offers the
weekday of `start`, and a month offers the day number of `start`, or nothing if it has no such day.

Occurrences are the offered days from `start` to `until`, both included. `COUNT`, if present, keeps
only that many of the earliest. After that, dates in `skipped` are removed, so they do use up the
count. Return the rest in order.
"""

from datetime import date, timedelta
from random import Random

from bugyard_python.authoring import Bug, Category, Program

WEEKDAYS = ["MO", "TU", "WE", "TH", "FR", "SA", "SU"]


def read_rule(rule: str) -> dict[str, str]:
    fields = {"INTERVAL": "1"}
    for pair in rule.split(";"):
        key, value = pair.split("=")
        fields[key] = value
    return fields


def periods_apart(first: date, day: date, frequency: str) -> int:
    if frequency == "DAILY":
        return (day - first).days
    if frequency == "WEEKLY":
        monday = first - timedelta(days=first.weekday())
        return (day - monday).days // 7
    return (day.year - first.year) * 12 + day.month - first.month


def is_offered(first: date, day: date, fields: dict[str, str]) -> bool:
    if "BYDAY" in fields:
        return WEEKDAYS[day.weekday()] in fields["BYDAY"].split(",")
    if fields["FREQ"] == "WEEKLY":
        return day.weekday() == first.weekday()
    if fields["FREQ"] == "MONTHLY":
        return day.day == first.day
    return True


def occurrences(first: date, last: date, fields: dict[str, str]) -> list[str]:
    interval = int(fields["INTERVAL"])
    found = []
    for offset in range((last - first).days + 1):
        day = first + timedelta(days=offset)
        active = periods_apart(first, day, fields["FREQ"]) % interval == 0
        if active and is_offered(first, day, fields):
            found.append(day.isoformat())
    return found


def expand_recurrence(start: str, until: str, rule: str, skipped: list[str]) -> list[str]:
    fields = read_rule(rule)
    found = occurrences(date.fromisoformat(start), date.fromisoformat(until), fields)
    if "COUNT" in fields:
        found = found[: int(fields["COUNT"])]
    return [day for day in found if day not in skipped]


def make_input(rng: Random) -> tuple[object, ...]:
    start = date(2023, 12, 1) + timedelta(days=rng.choice([rng.randrange(62), 30, 60, 61]))
    frequency, span = rng.choice([("DAILY", 8), ("WEEKLY", 28), ("WEEKLY", 21), ("MONTHLY", 62)])
    pairs = [f"FREQ={frequency}"]
    if rng.random() < 0.7:
        pairs.append(f"INTERVAL={rng.choice([1, 2, 2, 3, 5])}")
    if rng.random() < 0.55:
        pairs.append("BYDAY=" + ",".join(rng.sample(WEEKDAYS, rng.randint(1, 3))))
    if rng.random() < 0.45:
        pairs.append(f"COUNT={rng.randint(0, 4)}")
    rng.shuffle(pairs)
    until = start + timedelta(days=rng.choice([span, span, span - 1, rng.randint(-1, span)]))
    skipped = [
        str(start + timedelta(days=rng.choice([0, 1, 2, 7, 14]))) for _ in range(rng.randint(0, 2))
    ]
    return str(start), str(until), ";".join(pairs), skipped


PROGRAM = Program(
    entry=expand_recurrence,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(
            Category.WRONG_VARIABLE,
            "first - timedelta(days=first.weekday())",
            "first - timedelta(days=day.weekday())",
        ),
        Bug(Category.TYPE_ERROR, 'found[: int(fields["COUNT"])]', 'found[: len(fields["COUNT"])]'),
        Bug(Category.MISSING_EDGE_CASE, 'fields = {"INTERVAL": "1"}', "fields = {}"),
    ],
)
