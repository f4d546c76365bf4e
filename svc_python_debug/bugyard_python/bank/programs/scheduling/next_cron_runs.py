"""List the next `count` times at which a cron schedule fires, strictly after `after`.

Times are `YYYY-MM-DD HH:MM` strings. The expression has four fields separated by spaces: minute
(0-59), hour (0-23), day of month (1-31) and weekday (0-7, where both 0 and 7 are Sunday and 1 is
Monday). A field is a comma-separated list of `*` (the whole range), `a` or `a-b` (inclusive), each
optionally followed by `/step`, which keeps every step-th value counting from the item's first;
`a/step` runs from `a` to the end of the field's range.

If the day-of-month field or the weekday field is exactly `*`, a day must match both; otherwise it
is enough to match one. Raises ValueError, even if `count` is 0, for a value outside its field's
range, a backwards range or a step of 0.
"""

from datetime import date, timedelta
from random import Random

from bugyard_python.authoring import Bug, Category, Program

LIMITS = [(0, 59), (0, 23), (1, 31), (0, 7)]


def item_values(item: str, lowest: int, highest: int) -> range:
    span, slash, step_text = item.partition("/")
    step = int(step_text) if slash else 1
    if span == "*":
        first, last = lowest, highest
    elif "-" in span:
        first, last = map(int, span.split("-"))
    else:
        first = int(span)
        last = highest if slash else first
    if step < 1 or not lowest <= first <= last <= highest:
        raise ValueError("bad cron field")
    return range(first, last + 1, step)


def field_values(field: str, lowest: int, highest: int) -> list[int]:
    values: set[int] = set()
    for item in field.split(","):
        values.update(item_values(item, lowest, highest))
    return sorted(values)


class Schedule:
    def __init__(self, expression: str) -> None:
        fields = expression.split()
        values = [field_values(field, *LIMITS[index]) for index, field in enumerate(fields)]
        self.minutes, self.hours, self.days = values[:3]
        self.weekdays = {weekday % 7 for weekday in values[3]}
        self.needs_both = "*" in fields[2:]

    def fires_on(self, day: date) -> bool:
        by_number = day.day in self.days
        by_weekday = day.isoweekday() % 7 in self.weekdays
        if self.needs_both:
            return by_number and by_weekday
        return by_number or by_weekday

    def times_on(self, day: date) -> list[str]:
        if not self.fires_on(day):
            return []
        return [
            f"{day.isoformat()} {hour:02d}:{minute:02d}"
            for hour in self.hours
            for minute in self.minutes
        ]


def next_cron_runs(expression: str, after: str, count: int) -> list[str]:
    schedule = Schedule(expression)
    day = date.fromisoformat(after[:10])
    runs: list[str] = []
    while len(runs) < count:
        runs.extend(moment for moment in schedule.times_on(day) if moment > after)
        day += timedelta(days=1)
    return runs[:count]


def make_input(rng: Random) -> tuple[object, ...]:
    fields = [
        rng.choice(["0", "30", "59", "*/30", "45,15", "10-50/20", "29/30", "58-59"]),
        rng.choice(["0", "9", "23", "*/12", "9-10", "17,9", "11/12", "9-9"]),
        rng.choice(["*", "*", "*", "1,15", "28-31", "*/10", "31,2", "25/3"]),
        rng.choice(["*", "*", "0", "7", "1-5", "5-7", "*/3", "6,2"]),
    ]
    if rng.random() < 0.08:
        place, text = rng.choice(
            [(0, "60"), (1, "24"), (2, "0"), (2, "32"), (3, "8"), (1, "9-8"), (0, "*/0")]
        )
        fields[place] = text
    day = date(2024, 1, 20) + timedelta(days=rng.randrange(70))
    return (
        " ".join(fields),
        f"{day} {rng.choice(['00:00', '09:00', '09:30', '12:15', '23:59'])}",
        rng.choice([0, 1, 2, 3, 3, 4, 5, 6]),
    )


PROGRAM = Program(
    entry=next_cron_runs,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(Category.TYPE_ERROR, '"*" in fields[2:]', '"*" in "".join(fields[1:])'),
        Bug(Category.MISSING_EDGE_CASE, "last = highest if slash else first", "last = first"),
        Bug(Category.WRONG_RETURN, "return runs[:count]", "return runs"),
    ],
)
