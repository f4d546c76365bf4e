"""Work out who is on call on each of the days 0 to `days - 1`.

`team` is a list of distinct names. They hold the rota in turn, for `shift` (1 or more) days each,
round and round; the first member's shift starts on day `anchor`, which may be any integer, and the
pattern extends before it too. `leave` and `overrides` hold `(name, first_day, last_day)` entries,
both ends included.

A day goes to the last listed override that covers it and whose person (who need not be in the
team) is not on leave that day. With no such override it goes to the rota's holder or, if the
holder is on leave, to the next member in team order, wrapping round, who is not. Cover does not
shift the rota. If nobody is available, or the team is empty, the day goes to None.

Return a tuple `(runs, swaps)`: `runs` lists the maximal `(name, first_day, last_day)` runs in
order, and `swaps` maps each name to the number of days it works that the rota gives to someone
else or to nobody, without zeros.
"""

from random import Random

from bugyard_python.authoring import Bug, Category, Program

Entry = tuple[str, int, int]


def names_on(entries: list[Entry], day: int) -> list[str]:
    return [name for name, first, last in entries if first <= day <= last]


def rota_order(team: list[str], shift: int, anchor: int, day: int) -> list[str]:
    if not team:
        return []
    turn = (day - anchor) // shift % len(team)
    return team[turn:] + team[:turn]


def first_available(candidates: list[str], away: list[str]) -> str | None:
    for name in candidates:
        if name not in away:
            return name
    return None


def to_runs(people: list[str | None]) -> list[tuple[str | None, int, int]]:
    runs: list[tuple[str | None, int, int]] = []
    for day, name in enumerate(people):
        if runs and runs[-1][0] == name:
            runs[-1] = (name, runs[-1][1], day)
        else:
            runs.append((name, day, day))
    return runs


def on_call_rota(
    team: list[str], shift: int, anchor: int, days: int, leave: list[Entry], overrides: list[Entry]
) -> tuple[list[tuple[str | None, int, int]], dict[str, int]]:
    people = []
    swaps: dict[str, int] = {}
    for day in range(days):
        order = rota_order(team, shift, anchor, day)
        volunteers = names_on(overrides, day)
        volunteers.reverse()
        name = first_available(volunteers + order, names_on(leave, day))
        people.append(name)
        if name is not None and order[:1] != [name]:
            swaps[name] = swaps.get(name, 0) + 1
    return to_runs(people), swaps


def make_input(rng: Random) -> tuple[object, ...]:
    names = ["ana", "ben", "cai", "dev"]
    leave, overrides = (
        [
            (rng.choice(names), first, first + rng.randint(0, 4))
            for first in rng.choices(range(6), k=rng.randint(0, 3))
        ]
        for _ in range(2)
    )
    return (
        rng.sample(names, rng.choice([0, 1, 2, 3, 3, 4])),
        rng.randint(1, 3),
        rng.randint(-4, 6),
        rng.randint(0, 10),
        leave,
        overrides,
    )


PROGRAM = Program(
    entry=on_call_rota,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(
            Category.TYPE_ERROR,
            "(day - anchor) // shift % len(team)",
            "int((day - anchor) / shift) % len(team)",
        ),
        Bug(Category.MISSING_EDGE_CASE, "        volunteers.reverse()\n", ""),
        Bug(Category.TYPE_ERROR, "order[:1] != [name]", "order[:1] != name"),
        Bug(Category.WRONG_RETURN, "return team[turn:] + team[:turn]", "return team[turn:]"),
    ],
)
