"""Work out what a user may do, given roles that inherit from each other.

`roles` maps a role's name to `(parents, rules)`. The user has each role in `held` at distance 0,
and a parent of a role at distance d at distance d + 1; a role reached in several ways counts at
its shortest distance. Inheritance may be circular. Names that are not in `roles` are ignored.

A rule is `"+name"` (grant) or `"-name"` (deny). For each permission only the rules at the shortest
distance that mentions it count, and among those a denial beats a grant. Return the granted
permissions as a sorted list of names.
"""

from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program

Roles = dict[str, tuple[list[str], list[str]]]


def measure(roles: Roles, name: str, distance: int, nearest: dict[str, int]) -> None:
    if name not in roles:
        return
    if name in nearest and nearest[name] <= distance:
        return
    nearest[name] = distance
    for parent in roles[name][0]:
        measure(roles, parent, distance + 1, nearest)


def effective_permissions(roles: Roles, held: list[str]) -> list[str]:
    nearest: dict[str, int] = {}
    for name in held:
        measure(roles, name, 0, nearest)
    verdicts: dict[str, tuple[int, bool]] = {}
    for name, distance in nearest.items():
        for rule in roles[name][1]:
            verdict = (distance, rule[0] == "+")
            permission = rule[1:]
            verdicts[permission] = min(verdict, verdicts.get(permission, verdict))
    return sorted(permission for permission, (_, granted) in verdicts.items() if granted)


def make_input(rng: Random) -> tuple[Any, ...]:
    names = ["dev", "ops", "qa", "hr"]
    roles = {
        name: (
            rng.sample(names, rng.choice([0, 1, 2, 2, 3, 3])),
            [
                rng.choice("++-") + right
                for right in rng.sample(["ls", "rm", "cp", "mv"], rng.choice([0, 2, 2, 3]))
            ],
        )
        for name in names[: rng.choice([3, 4, 4])]
    }
    return roles, rng.sample(names, rng.choice([0, 1, 1, 2, 2, 2, 2, 2, 3]))


PROGRAM = Program(
    entry=effective_permissions,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(
            Category.RECURSION,
            "if name in nearest and nearest[name] <= distance:",
            "if name in nearest:",
        ),
        Bug(Category.RECURSION, "parent, distance + 1,", "parent, distance,"),
        Bug(Category.MISSING_EDGE_CASE, "    if name not in roles:\n        return\n", ""),
    ],
)
