"""Count the distinct users who were active in the days up to each report day.

`visits` holds `(day, user)` pairs in any order, possibly repeated. For each of `report_days`, in
the order given, return the number of different users with a visit in the `window` (1 or more) days
that end with, and include, that day.
"""

from bisect import bisect_right
from random import Random

from bugyard_python.authoring import Bug, Category, Program, Slow


def active_spells(visits: list[tuple[int, str]], window: int) -> tuple[list[int], list[int]]:
    covered_until: dict[str, int] = {}
    starts = []
    stops = []
    for day, user in sorted(visits):
        starts.append(max(day, covered_until.get(user, day)))
        stops.append(day + window)
        covered_until[user] = day + window
    return sorted(starts), stops


def active_user_counts(
    visits: list[tuple[int, str]], window: int, report_days: list[int]
) -> list[int]:
    starts, stops = active_spells(visits, window)
    return [bisect_right(starts, day) - bisect_right(stops, day) for day in report_days]


def collect_each_day(
    visits: list[tuple[int, str]], window: int, report_days: list[int]
) -> list[int]:
    counts = []
    for report_day in report_days:
        first = report_day - window + 1
        users = set()
        for day, user in visits:
            if day in range(first, report_day + 1):
                users.add(user)
        counts.append(len(users))
    return counts


def make_input(rng: Random) -> tuple[object, ...]:
    visits = [
        (rng.randint(-2, 8), rng.choice(["u1", "u1", "u2", "u3"]))
        for _ in range(rng.randint(0, 10))
    ]
    return visits, rng.randint(1, 5), [rng.randint(-3, 11) for _ in range(rng.randint(1, 6))]


def make_large_input(rng: Random) -> tuple[object, ...]:
    visits = [(rng.randrange(8000), f"u{user}") for user in range(12_000)]
    visits += [(rng.randrange(8000, 20_000), f"r{rng.randrange(300)}") for _ in range(13_000)]
    rng.shuffle(visits)
    return visits, 15_000, rng.sample(range(24_000), 7000)


PROGRAM = Program(
    entry=active_user_counts,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(Category.WRONG_RETURN, "return sorted(starts), stops", "return starts, stops"),
        Bug(
            Category.MISSING_EDGE_CASE, "covered_until.get(user, day)", "covered_until.get(user, 0)"
        ),
        Bug(
            Category.WRONG_VARIABLE,
            "covered_until[user] = day + window",
            "covered_until.setdefault(user, day + window)",
        ),
    ],
    slow=Slow(collect_each_day, make_large_input),
)
