"""When two results are the same."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, product
from typing import Any

from bugyard_sql.runtime.connection import Row

TOLERANCE = 1e-9
_MAX_ARRANGEMENTS = 64


@dataclass(frozen=True, slots=True)
class Expected:
    """The right rows. They may come in any order between one of `cuts` and the next."""

    rows: Sequence[Row]
    cuts: Sequence[int]
    width: int
    steps: int

    def accepts(self, rows: Sequence[Row]) -> bool:
        if len(rows) != len(self.rows):
            return False
        spans = zip([0, *self.cuts], self.cuts, strict=False)
        return rows == self.rows or all(same_bag(rows[a:b], self.rows[a:b]) for a, b in spans)


def tie_cuts(ascending: Sequence[Row], descending: Sequence[Row]) -> list[int]:
    """Where each run of tied rows ends, from one result with its ties broken both ways."""
    cuts, balance = [], Counter[Row]()
    for position, pair in enumerate(zip(ascending, descending, strict=True), 1):
        for row, change in zip(map(_rounded, pair), (1, -1), strict=True):
            balance[row] += change
            if not balance[row]:
                del balance[row]
        if not balance or position == len(ascending):
            cuts.append(position)
    return cuts


def same_bag(left: Sequence[Row], right: Sequence[Row]) -> bool:
    """Equal as multisets. 1 equals 1.0, and floats may differ by `TOLERANCE`."""
    if len(left) != len(right):
        return False
    if left == right or dict(Counter(left)) == dict(Counter(right)):
        return True
    if not any(float in map(type, row) for row in (*left, *right)):
        return False
    return all(map(_close_rows, sorted(left, key=_sort_key), sorted(right, key=_sort_key)))


def unmatched(left: Sequence[Row], right: Sequence[Row]) -> tuple[list[Row], list[Row]]:
    """The rows of each side that the other lacks, in their own order."""

    def lacking(rows: Sequence[Row], others: Sequence[Row]) -> Iterator[Row]:
        spare = Counter(map(_rounded, others))
        for row in rows:
            spare[key := _rounded(row)] -= 1
            if spare[key] < 0:
                yield row

    return list(lacking(left, right)), list(lacking(right, left))


def _rounded(row: Row) -> Row:
    return tuple(float(f"{value:.9g}") if isinstance(value, float) else value for value in row)


def _sort_key(row: Row) -> list[tuple[int, Any]]:
    """Rows that differ only by float noise sort alike. Exact numbers settle what is left."""
    coarse = [
        (0, 0) if v is None else (2, v) if isinstance(v, str) else (1, float(f"{v + 1e-7:.9g}"))
        for v in row
    ]
    return coarse + [(3, v) for v in row if isinstance(v, int | float)]


def _close_rows(left: Row, right: Row) -> bool:
    return len(left) == len(right) and all(map(_close, left, right))


def _close(left: Any, right: Any) -> bool:
    if {type(left), type(right)} in ({float}, {float, int}):
        return math.isclose(left, right, rel_tol=TOLERANCE, abs_tol=TOLERANCE)
    return bool(left == right)


def arranged(rows: Sequence[Row], order: Sequence[int]) -> list[Row]:
    return [tuple(row[column] for column in order) for row in rows]


def best_column_order(pairs: Sequence[tuple[Expected, Sequence[Row]]], width: int) -> Sequence[int]:
    """The one order of an answer's columns that is right on the most databases."""
    pairs = [(wanted, rows) for wanted, rows in pairs if rows and len(rows) == len(wanted.rows)]
    return max(
        [range(width), *_likely_orders(pairs, width)],
        key=lambda order: sum(wanted.accepts(arranged(rows, order)) for wanted, rows in pairs),
    )


def _likely_orders(
    pairs: Sequence[tuple[Expected, Sequence[Row]]], width: int
) -> Iterator[Sequence[int]]:
    def fit(theirs: int, ours: int) -> int:
        return sum(same_bag(arranged(r, [theirs]), arranged(w.rows, [ours])) for w, r in pairs)

    fits = [[fit(theirs, ours) for theirs in range(width)] for ours in range(width)]
    choices = [[i for i, count in enumerate(row) if count == max(row)] for row in fits]
    orders = islice(product(*choices), _MAX_ARRANGEMENTS**2)
    return islice((order for order in orders if len(set(order)) == width), _MAX_ARRANGEMENTS)
