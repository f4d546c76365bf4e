"""Work out what each cell of a small spreadsheet shows.

`cells` maps names such as `"B3"` (one capital, one digit) to text. Digits with an optional leading
`-` are an integer. Text that starts with `=` is a formula. Anything else is a label and shows
itself.

A formula is terms joined by `+` or `-`, without spaces or a leading sign. A term is an unsigned
integer, a cell name, or a range such as `A1:B2`, whose corners may come in any order and which
sums its rectangle row by row, from the top left. A missing cell is 0. A label is 0 in a range, but
gives the error `"#VALUE"` when named alone. Using a cell that is itself still being worked out
gives the error `"#CYCLE"`. A formula is read from left to right and shows the first error it
meets, including that of a cell it uses. Each cell is worked out afresh. No label starts with `#`.
Return a dict from each name in `cells` to its integer, label or error.
"""

import re
from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program


def range_names(term: str) -> list[str]:
    first, last = term.split(":")
    left, right = sorted([ord(first[0]), ord(last[0])])
    top, bottom = sorted([int(first[1]), int(last[1])])
    return [
        f"{chr(column)}{row}" for row in range(top, bottom + 1) for column in range(left, right + 1)
    ]


def is_error(value: int | str) -> bool:
    return isinstance(value, str) and value.startswith("#")


class Sheet:
    def __init__(self, cells: dict[str, str]) -> None:
        self.cells = cells
        self.active: set[str] = set()

    def value(self, name: str) -> int | str:
        if name in self.active:
            return "#CYCLE"
        text = self.cells.get(name, "0")
        if not text.startswith("="):
            return int(text) if text.removeprefix("-").isdigit() else text
        self.active.add(name)
        result = self.formula(text[1:])
        self.active.remove(name)
        return result

    def formula(self, body: str) -> int | str:
        total = 0
        for sign, term in re.findall(r"([+-]?)([^+-]+)", body):
            amount = self.term(term)
            if isinstance(amount, str):
                return amount
            total += -amount if sign == "-" else amount
        return total

    def term(self, term: str) -> int | str:
        if term.isdigit():
            return int(term)
        if ":" in term:
            return self.range_sum(term)
        value = self.value(term)
        if isinstance(value, str) and not is_error(value):
            return "#VALUE"
        return value

    def range_sum(self, term: str) -> int | str:
        total = 0
        for name in range_names(term):
            value = self.value(name)
            if is_error(value):
                return value
            if isinstance(value, int):
                total += value
        return total


def recalculate_sheet(cells: dict[str, str]) -> dict[str, int | str]:
    sheet = Sheet(cells)
    return {name: sheet.value(name) for name in cells}


def make_input(rng: Random) -> tuple[Any, ...]:
    names = ["A1", "B1", "A2", "B2", "A3", "B3"]
    cells = {
        name: rng.choice(["7", "-3", "12", "0", "tax", "5"])
        for name in names[:4]
        if rng.random() < 0.85
    }
    for at in rng.sample(range(2, 6), rng.randint(1, 3)):
        pool = names if rng.random() < 0.2 else names[: at // 2 * 2]
        terms = [
            rng.choice(
                [
                    str(rng.randrange(20)),
                    rng.choice(pool),
                    rng.choice(names[:at]),
                    ":".join(rng.choices(pool, k=2)),
                ]
            )
            for _ in range(rng.randint(1, 3))
        ]
        cells[names[at]] = "=" + "".join(rng.choice("+-") + term for term in terms)[1:]
    return (cells,)


PROGRAM = Program(
    entry=recalculate_sheet,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(Category.RECURSION, "        self.active.remove(name)\n", ""),
        Bug(Category.TYPE_ERROR, 'text.removeprefix("-").isdigit()', "text.isdigit()"),
        Bug(
            Category.MISSING_EDGE_CASE,
            "sorted([ord(first[0]), ord(last[0])])",
            "ord(first[0]), ord(last[0])",
        ),
        Bug(
            Category.WRONG_RETURN,
            "            if is_error(value):\n                return value\n",
            "",
        ),
    ],
)
