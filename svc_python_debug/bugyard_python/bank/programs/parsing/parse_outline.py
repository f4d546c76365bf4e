"""Turn indented `lines` into a forest.

A line's indentation is the column at which its text starts: a space advances one column, and a
tab to the next multiple of 4. Blank lines are ignored. A line's parent is the nearest earlier
line with strictly less indentation; a line without one is a root. Return the roots in order,
each node as `(text, children)`, with the text stripped of white space at both ends and the
children a list of nodes.
"""

from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program


def indentation(line: str) -> int:
    column = 0
    for char in line:
        if char == "\t":
            column = (column // 4 + 1) * 4
        elif char == " ":
            column += 1
        else:
            break
    return column


def read_level(lines: list[str], index: int, parent: int) -> tuple[list[tuple[str, Any]], int]:
    nodes = []
    while index < len(lines) and indentation(lines[index]) > parent:
        line = lines[index]
        children, index = read_level(lines, index + 1, indentation(line))
        nodes.append((line.strip(), children))
    return nodes, index


def parse_outline(lines: list[str]) -> list[tuple[str, Any]]:
    filled = [line for line in lines if line.strip()]
    roots, _ = read_level(filled, 0, -1)
    return roots


def make_input(rng: Random) -> tuple[list[str]]:
    indents = ["", "", " ", "  ", "    ", "\t", "  \t", "\t ", "     ", "\t\t"]
    texts = ["plan", "do it", "ship ", "qa", "fix", ""]
    return ([rng.choice(indents) + rng.choice(texts) for _ in range(rng.randint(1, 8))],)


PROGRAM = Program(
    entry=parse_outline,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(Category.RECURSION, "index + 1, indentation(line))", "index + 1, parent + 1)"),
        Bug(Category.MISSING_EDGE_CASE, "if line.strip()]", "if line]"),
        Bug(Category.TYPE_ERROR, "(column // 4 + 1) * 4", "(column / 4 + 1) * 4"),
    ],
)
