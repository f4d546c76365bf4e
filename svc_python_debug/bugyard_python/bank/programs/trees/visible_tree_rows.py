"""Filter a navigation tree and list the rows that stay on screen.

`nodes` is a list of `(label, expanded, children)`, where `children` is a list of the same kind.
Return `(depth, label)` rows in display order: a node, then the rows of its children, with the top
at depth 0.

`query` is stripped of surrounding spaces. A node matches if its label contains it, ignoring case,
so an empty query matches everything. A node that matches is shown and is not filtered further:
below it, as in an ordinary tree, a node's children are all shown if it is expanded and none
otherwise. A node that does not match is shown only if something below it matches, and then,
expanded or not, its children are filtered by these same rules.
"""

from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program

Node = tuple[str, bool, list[Any]]


def filtered_rows(nodes: list[Node], needle: str, depth: int) -> list[tuple[int, str]]:
    rows = []
    for label, expanded, children in nodes:
        if needle in label.lower():
            rows.append((depth, label))
            if expanded:
                rows.extend(filtered_rows(children, "", depth + 1))
            continue
        below = filtered_rows(children, needle, depth + 1)
        if below:
            rows.append((depth, label))
            rows.extend(below)
    return rows


def visible_tree_rows(nodes: list[Node], query: str) -> list[tuple[int, str]]:
    return filtered_rows(nodes, query.strip().lower(), 0)


def make_input(rng: Random) -> tuple[Any, ...]:
    def level(depth: int) -> list[Node]:
        count = rng.choice([[1, 2, 2], [0, 1, 2], [0, 1, 1], [0]][depth])
        return [
            (rng.choice(["Ads", "Map", "Mail", "Docs"]), rng.random() < 0.6, level(depth + 1))
            for _ in range(count)
        ]

    return level(0), rng.choice(["", " ", "a", "ma", "Ma ", "d", "S", "ail"])


PROGRAM = Program(
    entry=visible_tree_rows,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(
            Category.RECURSION,
            'filtered_rows(children, "", depth + 1)',
            "filtered_rows(children, needle, depth + 1)",
        ),
        Bug(Category.MISSING_EDGE_CASE, "        if below:", "        if below and expanded:"),
        Bug(
            Category.WRONG_RETURN,
            "            rows.extend(below)",
            "            return rows + below",
        ),
    ],
)
