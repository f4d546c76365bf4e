"""Rewrite a spreadsheet formula for pasting `down` rows and `across` columns away.

A reference is capital letters (a column: A to Z, then AA, AB and so on) followed by a row number
from 1. Each of the two parts may be preceded by `$`, which pins it and is kept. Unpinned parts
move by the offsets, which may be negative. A reference that would move before column A or row 1
becomes `#REF!` as a whole. The two ends of a range are separate references. Text between double
quotes, which are always paired, is left alone, as is everything else; function names are never
followed by a digit. Return the new formula.
"""

import re
from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program


def column_number(letters: str) -> int:
    number = 0
    for letter in letters:
        number = number * 26 + ord(letter) - ord("A") + 1
    return number


def column_letters(number: int) -> str:
    if number == 0:
        return ""
    rest, last = divmod(number - 1, 26)
    return column_letters(rest) + chr(ord("A") + last)


def shift_reference(match: re.Match[str], down: int, across: int) -> str:
    column_pin, letters, row_pin, digits = match.groups()
    column = column_number(letters) + (0 if column_pin else across)
    row = int(digits) + (0 if row_pin else down)
    if column < 1 or row < 1:
        return "#REF!"
    return f"{column_pin}{column_letters(column)}{row_pin}{row}"


def shift_formula_references(formula: str, down: int, across: int) -> str:
    pieces = formula.split('"')
    for index in range(0, len(pieces), 2):
        pieces[index] = re.sub(
            r"(\$?)([A-Z]+)(\$?)([0-9]+)",
            lambda match: shift_reference(match, down, across),
            pieces[index],
        )
    return '"'.join(pieces)


def make_input(rng: Random) -> tuple[Any, ...]:
    def cell() -> str:
        column = rng.choice(["A", "B", "C", "Y", "Z", "AA", "AZ", "BA", "ZZ"])
        return (
            rng.choice(["", "", "$"])
            + column
            + rng.choice(["", "", "$"])
            + rng.choice(["1", "2", "3", "9", "10"])
        )

    terms = [
        rng.choice([cell(), cell(), f"SUM({cell()}:{cell()})", f'"{cell()}"', "12"])
        for _ in range(rng.randint(1, 4))
    ]
    return "=" + rng.choice("+&*").join(terms), rng.randint(-2, 2), rng.randint(-2, 2)


PROGRAM = Program(
    entry=shift_formula_references,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(
            Category.RECURSION,
            'column_letters(rest) + chr(ord("A") + last)',
            'chr(ord("A") + last) + column_letters(rest)',
        ),
        Bug(
            Category.WRONG_VARIABLE,
            "(0 if row_pin else down)",
            "(0 if row_pin or column_pin else down)",
        ),
        Bug(Category.MISSING_EDGE_CASE, "range(0, len(pieces), 2)", "range(len(pieces))"),
    ],
)
