"""Expand a table with merged cells into a plain rectangle.

`rows` lists each row's cells as `(text, rowspan, colspan)`. Working through rows and cells in
order, each cell starts in the first column of its row that lies after the row's previous cell and
is not yet covered. It covers `colspan` columns, 0 counting as 1, and `rowspan` rows, cut off at
the last row; a rowspan of 0 means down to the last row. Where cells overlap, a slot keeps the text
it got first. Return one list per row, all as wide as the widest, with each slot's text, or None
where no cell covers it.
"""

from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program


def cover(slots: dict[tuple[int, int], str], rows: range, columns: range, text: str) -> None:
    for row in rows:
        for column in columns:
            slots.setdefault((row, column), text)


def expand_table_spans(rows: list[list[tuple[str, int, int]]]) -> list[list[str | None]]:
    slots: dict[tuple[int, int], str] = {}
    width = 0
    for top, cells in enumerate(rows):
        left = 0
        for text, rowspan, colspan in cells:
            while (top, left) in slots:
                left += 1
            bottom = top + rowspan if rowspan > 0 else len(rows)
            right = left + max(1, colspan)
            cover(slots, range(top, bottom), range(left, right), text)
            width = max(width, right)
            left = right
    return [[slots.get((row, column)) for column in range(width)] for row in range(len(rows))]


def make_input(rng: Random) -> tuple[Any, ...]:
    texts = rng.sample([*"abcdefghijk", ""], 12)
    return (
        [
            [
                (texts.pop(), rng.choice([0, 1, 1, 1, 2, 2, 3]), rng.choice([0, 1, 1, 2, 2]))
                for _ in range(rng.choice([0, 1, 2, 2, 3, 3]))
            ]
            for _ in range(rng.choice([0, 1, 2, 3, 3, 3, 4, 4, 4, 4]))
        ],
    )


PROGRAM = Program(
    entry=expand_table_spans,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(
            Category.WRONG_VARIABLE,
            "slots.setdefault((row, column), text)",
            "slots[row, column] = text",
        ),
        Bug(Category.MISSING_EDGE_CASE, "while (top, left) in slots:", "if (top, left) in slots:"),
        Bug(Category.WRONG_VARIABLE, "width = max(width, right)", "width = right"),
    ],
)
