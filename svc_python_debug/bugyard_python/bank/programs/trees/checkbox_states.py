"""Replay clicks on a tree of three-state checkboxes.

`children` maps a box to the boxes directly under it. A box that is not a key, or has an empty
list, is a leaf. The tree starts at `root`. Leaves listed in `checked` start on and the others off.
A box with children is `"on"` if all leaves below it are on, `"off"` if none is, and otherwise
`"mixed"`.

A click affects the leaves at or below the clicked box that are not in `locked` (which names only
leaves): if all of those are on they turn off, and otherwise they all turn on. Return a dict from
every box to `"on"`, `"off"` or `"mixed"` after all `clicks`.
"""

from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program


def leaves_under(children: dict[str, list[str]], box: str) -> list[str]:
    if not children.get(box):
        return [box]
    return [leaf for child in children[box] for leaf in leaves_under(children, child)]


def paint(children: dict[str, list[str]], box: str, on: set[str], states: dict[str, str]) -> str:
    below = {paint(children, child, on, states) for child in children.get(box, [])}
    if not below:
        states[box] = "on" if box in on else "off"
    elif len(below) == 1:
        states[box] = below.pop()
    else:
        states[box] = "mixed"
    return states[box]


def checkbox_states(
    children: dict[str, list[str]],
    root: str,
    checked: list[str],
    locked: list[str],
    clicks: list[str],
) -> dict[str, str]:
    on = set(checked)
    for box in clicks:
        free = set(leaves_under(children, box)) - set(locked)
        if free <= on:
            on -= free
        else:
            on |= free
    states: dict[str, str] = {}
    paint(children, root, on, states)
    return states


def make_input(rng: Random) -> tuple[Any, ...]:
    names = rng.sample("abcdefgh", rng.randint(1, 8))
    children: dict[str, list[str]] = {name: [] for name in names if rng.random() < 0.3}
    for at in range(1, len(names)):
        children.setdefault(rng.choice(names[:at]), []).append(names[at])
    leaves = [name for name in names if not children.get(name)]
    checked = [leaf for leaf in leaves if rng.random() < 0.5]
    locked = [leaf for leaf in leaves if rng.random() < 0.2]
    return children, names[0], checked, locked, rng.choices([*names, names[0]], k=rng.randint(0, 4))


PROGRAM = Program(
    entry=checkbox_states,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(Category.MISSING_EDGE_CASE, "if not children.get(box):", "if box not in children:"),
        Bug(
            Category.RECURSION,
            "[leaf for child in children[box] for leaf in leaves_under(children, child)]",
            "list(children[box])",
        ),
        Bug(Category.WRONG_OPERATOR, "if free <= on:", "if free & on:"),
    ],
)
