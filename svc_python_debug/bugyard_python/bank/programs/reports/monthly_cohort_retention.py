"""Build a retention triangle from sign-ups and activity.

Months are `YYYY-MM` strings. `signups` holds `(user, month)` pairs, and a user's cohort is their
earliest sign-up month. `activity` holds `(user, month)` pairs; those of users who never signed up,
or from before the user's cohort, are ignored. Return a dict from each cohort month up to and
including `current` to a list with one entry for each month from the cohort's own through
`current`: the percentage of the cohort's users who were active in that month, rounded to the
nearest int with halves up. Signing up is not itself activity.
"""

from random import Random

from bugyard_python.authoring import Bug, Category, Program


def month_index(month: str) -> int:
    year, number = month.split("-")
    return int(year) * 12 + int(number)


def cohorts_of(signups: list[tuple[str, str]]) -> dict[str, set[str]]:
    earliest: dict[str, str] = {}
    for user, month in signups:
        earliest[user] = min(month, earliest.get(user, month))
    cohorts: dict[str, set[str]] = {}
    for user, month in earliest.items():
        cohorts.setdefault(month, set()).add(user)
    return cohorts


def monthly_cohort_retention(
    signups: list[tuple[str, str]], activity: list[tuple[str, str]], current: str
) -> dict[str, list[int]]:
    active: dict[int, set[str]] = {}
    for user, month in activity:
        active.setdefault(month_index(month), set()).add(user)
    triangle = {}
    for month, users in cohorts_of(signups).items():
        row = []
        for index in range(month_index(month), month_index(current) + 1):
            retained = len(users & active.get(index, set()))
            row.append((200 * retained + len(users)) // (2 * len(users)))
        if row:
            triangle[month] = row
    return triangle


def make_input(rng: Random) -> tuple[object, ...]:
    months = ["2023-11", "2023-12", "2024-01", "2024-02"]
    signups = [
        (rng.choice("abcd"), rng.choices(months, [5, 2, 1, 1])[0]) for _ in range(rng.randint(0, 6))
    ]
    if rng.random() < 0.08:
        signups = [(user, months[1]) for user in "abcdefgh"]
    return (
        signups,
        [(rng.choice("abcd"), rng.choice(months)) for _ in range(rng.randint(1, 7))],
        rng.choice([*months, *months[2:]]),
    )


PROGRAM = Program(
    entry=monthly_cohort_retention,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(Category.TYPE_ERROR, "int(year) * 12 + int(number)", "int(year + number)"),
        Bug(
            Category.MISSING_EDGE_CASE,
            "min(month, earliest.get(user, month))",
            "earliest.get(user, month)",
        ),
        Bug(
            Category.WRONG_VARIABLE,
            "len(users & active.get(index, set()))",
            "len(active.get(index, set()))",
        ),
    ],
)
