"""Book each patient into the first clinic day that still has room.

`capacity` gives the number of places (0 or more) on each day, from day 0. Requests are handled in
order. A request `(earliest, latest)` takes a place on the first day in that range, both ends
included, that has one left. The range may be backwards (no days) or reach outside the calendar,
where there are no places. Return the day given to each request, or None if there was none.
"""

from random import Random

from bugyard_python.authoring import Bug, Category, Program, Slow


def first_open(skip: list[int], day: int) -> int:
    while skip[day] != day:
        skip[day] = skip[skip[day]]
        day = skip[day]
    return day


def book_clinic_days(capacity: list[int], requests: list[tuple[int, int]]) -> list[int | None]:
    left = list(capacity)
    end = len(left)
    skip = [day if places > 0 else day + 1 for day, places in enumerate(left)] + [end]
    booked: list[int | None] = []
    for earliest, latest in requests:
        day = first_open(skip, min(max(earliest, 0), end))
        if day == end or day > latest:
            booked.append(None)
            continue
        booked.append(day)
        left[day] -= 1
        if left[day] == 0:
            skip[day] = day + 1
    return booked


def try_day_after_day(capacity: list[int], requests: list[tuple[int, int]]) -> list[int | None]:
    taken = [0] * len(capacity)
    booked: list[int | None] = []
    for earliest, latest in requests:
        open_days = []
        for day, places in enumerate(capacity):
            if earliest <= day <= latest and taken[day] < places:
                open_days.append(day)
        if open_days:
            taken[open_days[0]] += 1
            booked.append(open_days[0])
        else:
            booked.append(None)
    return booked


def make_input(rng: Random) -> tuple[object, ...]:
    capacity = rng.choices([0, 1, 1, 2, 3], k=rng.randint(0, 7))
    starts = [rng.randint(-2, len(capacity) + 1) for _ in range(rng.randint(1, 9))]
    return capacity, [(start, start + rng.randint(-1, 5)) for start in starts]


def make_large_input(rng: Random) -> tuple[object, ...]:
    # The requests start just before a long closure, and leave the days before them open.
    capacity = rng.choices([0, 1, 1, 2], k=17_000)
    capacity[12_000:12_000] = [0] * 12_000
    return capacity, [
        (rng.randrange(11_900, 12_200), rng.randint(27_500, 30_000)) for _ in range(4500)
    ]


PROGRAM = Program(
    entry=book_clinic_days,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(Category.MISSING_EDGE_CASE, "min(max(earliest, 0), end)", "min(earliest, end)"),
        Bug(
            Category.WRONG_VARIABLE,
            "            skip[day] = day + 1",
            "            skip[day] = end",
        ),
        Bug(
            Category.MISSING_EDGE_CASE,
            "day if places > 0 else day + 1 for day, places in enumerate(left)",
            "day for day in range(end)",
        ),
    ],
    slow=Slow(try_day_after_day, make_large_input),
)
