"""The output of `test`: where a package's counters differ from the trusted ones."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from bugyard_logs.runtime.layout import Table
from bugyard_logs.workspace.material import Visible
from bugyard_shared.text import clip, count_of

_SHOWN_ROWS = 20
Row = tuple[str, ...]


class Difference(NamedTuple):
    row: Row
    counter: str
    got: Any
    trusted: int


def targets(visible: Visible) -> list[str]:
    keys = (key for row in visible.table for key in row[:2])
    return [*visible.counters, *dict.fromkeys(keys)]


def report(visible: Visible, table: Table, target: str) -> str:
    """`target` is one of `targets`, or empty."""
    got, trusted = _by_row(table, visible.counters), _by_row(visible.table, visible.counters)
    counters = [target] if target in visible.counters else visible.counters
    rows = sorted(it for it in got.keys() | trusted.keys() if target in ("", *counters, *it))
    cells = (
        Difference(row, name, got.get(row, {}).get(name, 0), trusted.get(row, {}).get(name, 0))
        for row in rows
        for name in counters
    )
    expected = trusted.keys() & rows
    if not (wrong := [cell for cell in cells if cell.got != cell.trusted]):
        return f"Passed: {count_of(len(expected), 'row')} as trusted."
    return _failure(wrong, expected, counters)


def _by_row(table: Table, counters: Sequence[str]) -> dict[Row, dict[str, Any]]:
    return {tuple(map(str, row[:2])): dict(zip(counters, row[2:], strict=False)) for row in table}


def _failure(wrong: Sequence[Difference], expected: set[Row], counters: Sequence[str]) -> str:
    by_row: dict[Row, list[str]] = {}
    for row, counter, got, trusted in wrong:
        by_row.setdefault(row, []).append(f"{counter} {clip(str(got), 24)} (trusted {trusted})")
    counts = (f"{name} {sum(cell.counter == name for cell in wrong):,}" for name in counters)
    shown = list(by_row.items())[:: max(len(by_row) // _SHOWN_ROWS, 1)][:_SHOWN_ROWS]
    extra = len(by_row.keys() - expected)
    also = f" The package also gives {count_of(extra, 'row')} too many." * (extra > 0)
    return "\n".join(
        [
            f"Failed: {len(by_row) - extra:,} of {count_of(len(expected), 'row')} differ.{also}",
            f"Rows that differ, by counter: {', '.join(counts)}.",
            *[f"{len(shown)} of them, evenly spread:"] * (len(shown) < len(by_row)),
            *(f"{clip(' '.join(row), 60)}: {', '.join(cells)}" for row, cells in shown),
        ]
    )
