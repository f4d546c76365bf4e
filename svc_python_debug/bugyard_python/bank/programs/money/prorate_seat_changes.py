"""Bill one period of a subscription whose seats and price changed along the way.

The period is the days 0 to `days - 1`, with `days` at least 1. A change `(day, seats, price)`
holds from that day on; `price` is cents per seat for a whole period. Changes come in any order,
and of several on one day only the last listed counts. They may lie before or after the period.
Before the earliest change there are no seats.

Return one `(first_day, last_day, cents)` tuple, in order, for each maximal run of days in the
period with the same seats and the same price, leaving out runs with 0 seats. A run costs seats
times price times its share of the period's days, rounded to the nearest cent with halves up.
"""

from random import Random

from bugyard_python.authoring import Bug, Category, Program


def plan_starts(changes: list[tuple[int, int, int]], days: int) -> list[tuple[int, int, int]]:
    by_day = {}
    for day, seats, price in sorted(changes, key=lambda change: change[0]):
        if day < days:
            by_day[max(day, 0)] = (seats, price)
    starts: list[tuple[int, int, int]] = []
    for day, plan in by_day.items():
        if not starts or starts[-1][1:] != plan:
            starts.append((day, *plan))
    return starts


def prorate_seat_changes(
    changes: list[tuple[int, int, int]], days: int
) -> list[tuple[int, int, int]]:
    starts = plan_starts(changes, days)
    lines = []
    for index, (first, seats, price) in enumerate(starts):
        stop = starts[index + 1][0] if index + 1 < len(starts) else days
        if seats > 0:
            cents = (2 * seats * price * (stop - first) + days) // (2 * days)
            lines.append((first, stop - 1, cents))
    return lines


def make_input(rng: Random) -> tuple[object, ...]:
    days = rng.choice([1, 4, 6, 8, 10, 30])
    return [
        (rng.randint(-3, days + 1), rng.choice([0, 1, 1, 1, 3]), rng.choice([99, 99, 250, 1001]))
        for _ in range(rng.randint(0, 7))
    ], days


PROGRAM = Program(
    entry=prorate_seat_changes,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(Category.TYPE_ERROR, "starts[-1][1:] != plan", "list(starts[-1][1:]) != plan"),
        Bug(Category.MISSING_EDGE_CASE, "by_day[max(day, 0)]", "by_day[day]"),
        Bug(
            Category.WRONG_VARIABLE,
            "sorted(changes, key=lambda change: change[0])",
            "sorted(changes)",
        ),
    ],
)
