"""Total the people and the payroll under each member of an organisation.

Person i has manager `managers[i]`, an index that may be higher or lower than i, or None for no
manager. There are no cycles, and there may be several people at the top and thousands of levels.
`salaries[i]` is an integer, or None for a vacant post. Return one `(headcount, payroll)` per
person, in order, covering everyone below them at any depth but not the person themselves. A vacant
post adds to neither figure, although those below it do. A salary of 0 is still a head.
"""

from collections import Counter
from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program, Slow


def org_rollup(managers: list[int | None], salaries: list[int | None]) -> list[tuple[int, int]]:
    unfinished = Counter(managers)
    heads = [0] * len(managers)
    payroll = [0] * len(managers)
    ready = [person for person in range(len(managers)) if person not in unfinished]
    while ready:
        person = ready.pop()
        boss = managers[person]
        if boss is None:
            continue
        heads[boss] += heads[person]
        payroll[boss] += payroll[person]
        salary = salaries[person]
        if salary is not None:
            heads[boss] += 1
            payroll[boss] += salary
        unfinished[boss] -= 1
        if unfinished[boss] == 0:
            ready.append(boss)
    return list(zip(heads, payroll, strict=True))


def rollup_by_climbing(
    managers: list[int | None], salaries: list[int | None]
) -> list[tuple[int, int]]:
    heads = [0] * len(managers)
    payroll = [0] * len(managers)
    for person, salary in enumerate(salaries):
        if salary is None:
            continue
        boss = managers[person]
        while boss is not None:
            heads[boss] += 1
            payroll[boss] += salary
            boss = managers[boss]
    return list(zip(heads, payroll, strict=True))


def make_input(rng: Random) -> tuple[Any, ...]:
    order = list(range(rng.choice([0, 1, 2, 3, *range(4, 10), *range(4, 10)])))
    rng.shuffle(order)
    bosses = {
        person: rng.choice(order[:at])
        for at, person in enumerate(order)
        if at and rng.random() < 0.85
    }
    return [bosses.get(person) for person in sorted(order)], rng.choices(
        [None, 0, 1, 20, 35, 50], k=len(order)
    )


def make_large_input(rng: Random) -> tuple[Any, ...]:
    # A long line of managers, with most of the staff near its lower end.
    managers: list[int | None] = [rng.randrange(15_000, 15_900) for _ in range(15_000)]
    managers += [*range(15_001, 26_000), None]
    return managers, [rng.randint(30, 90) for _ in managers]


PROGRAM = Program(
    entry=org_rollup,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(Category.TYPE_ERROR, "if boss is None:", "if not boss:"),
        Bug(Category.MISSING_EDGE_CASE, "if salary is not None:", "if salary:"),
        Bug(Category.WRONG_VARIABLE, "payroll = [0] * len(managers)", "payroll = heads"),
    ],
    slow=Slow(rollup_by_climbing, make_large_input),
)
