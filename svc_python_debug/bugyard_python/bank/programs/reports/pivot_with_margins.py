"""Build a pivot table with totals.

A record is `(row, column, value)`: two strings and an int or None. `how` is `sum`, `count`, `max`
or `mean`; the mean is rounded down to an int. None values are left out of every aggregate, and the
aggregate of no values is 0 for `count` and None otherwise. Every column that occurs gets a place,
in alphabetical order, and so does every row. Rows are ordered by their total, largest first, with
None totals last and ties in alphabetical order.

Return a list of lists: the header `["", *columns, "all"]`, then `[row, *cells, total]` for each
row, then `["all", *column_totals, grand_total]`. Each total is the aggregate of the underlying
values, not of the cells. Raises ValueError for any other `how`.
"""

from random import Random

from bugyard_python.authoring import Bug, Category, Program


def aggregate(values: list[int], how: str) -> int | None:
    if how == "count":
        return len(values)
    if not values:
        return None
    if how == "max":
        return max(values)
    total = sum(values)
    return total // len(values) if how == "mean" else total


class Pivot:
    def __init__(self, how: str) -> None:
        self.how = how
        self.cells: dict[tuple[str, str], list[int]] = {}

    def add(self, row: str, column: str, value: int | None) -> None:
        values = self.cells.setdefault((row, column), [])
        if value is not None:
            values.append(value)

    def labels(self, axis: int) -> list[str]:
        return sorted({key[axis] for key in self.cells})

    def figure(self, rows: list[str], columns: list[str]) -> int | None:
        values = []
        for row in rows:
            for column in columns:
                values.extend(self.cells.get((row, column), []))
        return aggregate(values, self.how)

    def line(self, title: str, rows: list[str]) -> list[object]:
        columns = self.labels(1)
        cells = [self.figure(rows, [column]) for column in columns]
        return [title, *cells, self.figure(rows, columns)]

    def rank(self, row: str) -> tuple[int, int]:
        total = self.figure([row], self.labels(1))
        if total is None:
            return 1, 0
        return 0, -total


def pivot_with_margins(records: list[tuple[str, str, int | None]], how: str) -> list[list[object]]:
    if how not in ("sum", "count", "max", "mean"):
        raise ValueError("unknown aggregate")
    pivot = Pivot(how)
    for row, column, value in records:
        pivot.add(row, column, value)
    rows = sorted(pivot.labels(0), key=pivot.rank)
    table: list[list[object]] = [["", *pivot.labels(1), "all"]]
    for row in rows:
        table.append(pivot.line(row, [row]))
    table.append(pivot.line("all", rows))
    return table


def make_input(rng: Random) -> tuple[object, ...]:
    records = [
        (
            rng.choice(["east", "west", "hq"]),
            rng.choice(["q1", "q2", "q2", "q3"]),
            rng.choice([None, 0, rng.randint(-6, 3), rng.randint(-2, 9)]),
        )
        for _ in range(rng.randint(0, 8))
    ]
    return records, rng.choice(
        ["sum", "count", "max", "mean", "mean"]
    ) if rng.random() < 0.95 else "median"


PROGRAM = Program(
    entry=pivot_with_margins,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(Category.TYPE_ERROR, "if value is not None:", "if value:"),
        Bug(Category.TYPE_ERROR, "total // len(values) if", "int(total / len(values)) if"),
        Bug(Category.WRONG_RETURN, "return 1, 0", "return 0, 0"),
    ],
)
