"""Lay out a plain-text table and return its lines.

`headers` names one or more columns. Cells of `rows` are ints, strings or None. A short row is
filled with None, and surplus cells are dropped. None shows as `-`, and an int in decimal. A
string cell longer than `limit` (2 or more) is cut so that, with a final `~`, it is `limit`
long; headers and ints are never cut.

Each column is as wide as its widest shown cell or header. A column that has at least one int
and no string among its cells is right-aligned, header included; others are left-aligned. Cells
are joined by ` | `. The header line comes first, then a rule with each column's width in `-`,
joined by `-+-`, then the rows. Trailing spaces are removed from every line.
"""

from random import Random

from bugyard_python.authoring import Bug, Category, Program

Cell = int | str | None


def fit_row(row: list[Cell], size: int) -> list[Cell]:
    padding: list[Cell] = [None] * (size - len(row))
    return row[:size] + padding


def show_cell(cell: Cell, limit: int) -> str:
    if cell is None:
        return "-"
    if isinstance(cell, int):
        return str(cell)
    if len(cell) > limit:
        return cell[: limit - 1] + "~"
    return cell


def is_numeric(cells: list[Cell]) -> bool:
    present = [cell for cell in cells if cell is not None]
    if not present:
        return False
    return all(isinstance(cell, int) for cell in present)


def lay_out_column(header: str, cells: list[Cell], limit: int) -> list[str]:
    texts = [header] + [show_cell(cell, limit) for cell in cells]
    width = max(len(text) for text in texts)
    if is_numeric(cells):
        return [text.rjust(width) for text in texts]
    return [text.ljust(width) for text in texts]


def format_table(headers: list[str], rows: list[list[Cell]], limit: int) -> list[str]:
    fitted = [fit_row(row, len(headers)) for row in rows]
    columns = []
    for index, header in enumerate(headers):
        cells = [row[index] for row in fitted]
        columns.append(lay_out_column(header, cells, limit))
    lines = []
    for number in range(len(rows) + 1):
        line = " | ".join(column[number] for column in columns)
        lines.append(line.rstrip())
    rule = "-+-".join("-" * len(column[0]) for column in columns)
    lines.insert(1, rule)
    return lines


def make_input(rng: Random) -> tuple[list[str], list[list[Cell]], int]:
    headers = rng.sample(["id", "name", "n", "total"], rng.randint(1, 3))
    kinds: list[list[Cell]] = [
        [0, 7, -12, 12345, None],
        ["", "ab", "bolt", "washer", "42", None, 3],
    ]
    pools = rng.choices(kinds, k=4)
    rows = [
        [rng.choice(pool) for pool in pools[: rng.randint(1, 4)]] for _ in range(rng.randint(0, 4))
    ]
    return headers, rows, rng.randint(2, 6)


PROGRAM = Program(
    entry=format_table,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(Category.MISSING_EDGE_CASE, "    if not present:\n        return False\n", ""),
        Bug(Category.MISSING_EDGE_CASE, "if cell is None:", "if not cell:"),
        Bug(Category.WRONG_RETURN, "return str(cell)", "cell = str(cell)"),
    ],
)
