"""Produce the rows of a balance report from a chart of accounts.

An account is `(name, own, contra, children)`. Its total is `own` plus what each child contributes:
the child's total, negated if that child's `contra` is true. Return `(path, total)` tuples, each
account before its children and children in the order given. A path joins the names from the root
with `:`. The root has depth 0; accounts deeper than `depth` (0 or more) get no row but still count
in the totals. An account whose total is 0 gets no row either, unless some account below it gets
one.
"""

from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program


def report(account: tuple[Any, ...], prefix: str, levels: int) -> tuple[int, list[tuple[str, int]]]:
    name, total, contra, children = account
    path = prefix + name
    rows: list[tuple[str, int]] = []
    for child in children:
        contribution, child_rows = report(child, path + ":", levels - 1)
        total += contribution
        rows.extend(child_rows)
    if levels >= 0 and (total != 0 or rows):
        rows.insert(0, (path, total))
    return (-total if contra else total), rows


def roll_up_accounts(root: tuple[Any, ...], depth: int) -> list[tuple[str, int]]:
    return report(root, "", depth)[1]


def make_account(rng: Random, name: str, levels: int) -> tuple[Any, ...]:
    names = rng.sample(
        ["cash", "tax", "ar", "fx"], rng.randint(levels // 2, levels + 1) if levels else 0
    )
    return (
        name,
        rng.choice([0, 0, 5, 5, -5, 10, 1]),
        rng.random() < 0.3,
        [make_account(rng, child, levels - 1) for child in names],
    )


def make_input(rng: Random) -> tuple[object, ...]:
    return make_account(
        rng, rng.choice(["assets", "debts", "equity"]), rng.choice([1, 2, 2, 2])
    ), rng.choice([0, 1, 1, 2, 2, 3])


PROGRAM = Program(
    entry=roll_up_accounts,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(
            Category.RECURSION,
            'report(child, path + ":", levels - 1)',
            'report(child, name + ":", levels - 1)',
        ),
        Bug(Category.MISSING_EDGE_CASE, "(total != 0 or rows)", "total != 0"),
        Bug(Category.RECURSION, 'path + ":", levels - 1)', 'path + ":", levels - len(children))'),
    ],
)
