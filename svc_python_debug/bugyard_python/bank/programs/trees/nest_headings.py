"""Turn a document's headings into a numbered, nested table of contents.

`headings` holds `(level, title)` in reading order; levels may be skipped. Headings with a level
number greater than `max_level`, or a title that is blank, are dropped first. Each remaining
heading belongs under the nearest earlier one with a smaller level number, or at the top if there
is none.

Return the list of top entries. An entry is `(number, title, entries_under_it)`, the title stripped
of surrounding spaces. The number is a string: the entry's position among its siblings, from 1,
preceded by its parent's number and a dot if it has a parent.
"""

from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program

Entry = tuple[str, str, list[Any]]


def read_section(
    headings: list[tuple[int, str]], start: int, above: int, prefix: str
) -> tuple[list[Entry], int]:
    entries: list[Entry] = []
    position = start
    while position < len(headings) and headings[position][0] > above:
        level, title = headings[position]
        number = prefix + str(len(entries) + 1)
        inner, position = read_section(headings, position + 1, level, number + ".")
        entries.append((number, title, inner))
    return entries, position


def nest_headings(headings: list[tuple[int, str]], max_level: int) -> list[Entry]:
    kept = []
    for level, title in headings:
        if level <= max_level and title.strip():
            kept.append((level, title.strip()))
    return read_section(kept, 0, 0, "")[0]


def make_input(rng: Random) -> tuple[Any, ...]:
    titles = ["Intro", "Use", " API", "FAQ ", "Setup", "Notes", "Tips", " ", ""]
    return [
        (rng.randint(1, 4), rng.choice(titles)) for _ in range(rng.choice([0, 2, 4, 5, 6, 7, 8, 9]))
    ], rng.choice([1, 2, 3, 3, 4, 4, 6])


PROGRAM = Program(
    entry=nest_headings,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(
            Category.RECURSION,
            "position + 1, level, number",
            "position + 1, min(level, above + 1), number",
        ),
        Bug(Category.WRONG_VARIABLE, "str(len(entries) + 1)", "str(position - start + 1)"),
        Bug(Category.MISSING_EDGE_CASE, "and title.strip():", "and title:"),
    ],
)
