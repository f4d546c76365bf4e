"""Find everything that disappears when packages are uninstalled.

`depends` maps each installed package to those it needs, all installed; cycles are possible.
`manual` lists the installed packages that the user asked for. `remove` lists names to uninstall,
and those not installed are ignored.

A package that needs an uninstalled one, directly or not, is broken and goes too. Then every
remaining package goes as an orphan unless it is manual or is needed, directly or not, by a
remaining manual package. Return `(broken, orphans)`, two sorted lists. Neither includes a name in
`remove`.
"""

from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program


def closure(roots: list[str], edges: dict[str, list[str]]) -> set[str]:
    seen = set(roots)
    stack = list(roots)
    while stack:
        for name in edges[stack.pop()]:
            if name not in seen:
                seen.add(name)
                stack.append(name)
    return seen


def autoremove_packages(
    depends: dict[str, list[str]], manual: list[str], remove: list[str]
) -> tuple[list[str], list[str]]:
    needed_by: dict[str, list[str]] = {name: [] for name in depends}
    for name, needs in depends.items():
        for need in needs:
            needed_by[need].append(name)
    requested = [name for name in remove if name in depends]
    gone = closure(requested, needed_by)
    kept = closure([name for name in manual if name not in gone], depends)
    orphans = set(depends) - gone - kept
    return sorted(gone - set(requested)), sorted(orphans)


def make_input(rng: Random) -> tuple[Any, ...]:
    names = rng.sample("abcdefgh", rng.randint(3, 8))
    depends = {name: rng.sample(names, rng.choice([0, 0, 1, 1, 2])) for name in names}
    return (
        depends,
        rng.sample(names, rng.randint(0, 3)),
        rng.sample([*names, "z"], rng.choice([0, 1, 1, 2])),
    )


PROGRAM = Program(
    entry=autoremove_packages,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(
            Category.WRONG_VARIABLE,
            "set(depends) - gone - kept",
            "set(depends) - set(requested) - kept",
        ),
        Bug(Category.WRONG_VARIABLE, "stack = list(roots)", "stack = roots"),
        Bug(
            Category.MISSING_EDGE_CASE,
            "[name for name in remove if name in depends]",
            "list(remove)",
        ),
    ],
)
