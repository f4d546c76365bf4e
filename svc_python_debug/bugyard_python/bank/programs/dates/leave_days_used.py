"""Count the working days that each leave request uses.

Days are integers, possibly negative, and day 0 is a Monday. `workdays` lists the weekdays that are
worked (0 is Monday, 6 is Sunday) and `holidays` the days on which nobody works; both are in any
order and may repeat values. A request `(first, last)` includes both ends, and uses no days if
`last` is before `first`. Return, for each request in order, how many of its days fall on a worked
weekday and are not holidays.
"""

from bisect import bisect_left, bisect_right
from random import Random

from bugyard_python.authoring import Bug, Category, Program, Slow


def worked_before(day: int, pattern: list[int]) -> int:
    weeks, rest = divmod(day, 7)
    return weeks * len(pattern) + bisect_left(pattern, rest)


def leave_days_used(
    requests: list[tuple[int, int]], workdays: list[int], holidays: list[int]
) -> list[int]:
    pattern = sorted(set(workdays))
    lost = sorted({day for day in holidays if day % 7 in pattern})
    used = []
    for first, last in requests:
        if last < first:
            used.append(0)
            continue
        worked = worked_before(last + 1, pattern) - worked_before(first, pattern)
        used.append(worked - (bisect_right(lost, last) - bisect_left(lost, first)))
    return used


def count_day_by_day(
    requests: list[tuple[int, int]], workdays: list[int], holidays: list[int]
) -> list[int]:
    closed = set(holidays)
    used = []
    for first, last in requests:
        count = 0
        for day in range(first, last + 1):
            if day % 7 in workdays and day not in closed:
                count += 1
        used.append(count)
    return used


def make_input(rng: Random) -> tuple[object, ...]:
    firsts = [rng.randint(-8, 14) for _ in range(rng.choice([0, 1, 2, 3, 4, 4]))]
    requests = [(first, first + rng.randint(-4, 16)) for first in firsts]
    return (
        requests,
        rng.choices(range(7), k=rng.choice([0, 2, 4, 5, 6, 7, 7])),
        rng.choices(range(-3, 15), k=rng.randint(0, 8)),
    )


def make_large_input(rng: Random) -> tuple[object, ...]:
    firsts = [rng.randrange(20_000) for _ in range(7000)]
    return (
        [(first, first + rng.randint(60_000, 100_000)) for first in firsts],
        [0, 1, 2, 3, 4],
        [rng.randrange(120_000) for _ in range(26_000)],
    )


PROGRAM = Program(
    entry=leave_days_used,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(Category.TYPE_ERROR, "sorted(set(workdays))", "sorted(workdays)"),
        Bug(Category.MISSING_EDGE_CASE, " if day % 7 in pattern}", "}"),
        Bug(Category.TYPE_ERROR, "divmod(day, 7)", "int(day / 7), day % 7"),
    ],
    slow=Slow(count_day_by_day, make_large_input),
)
