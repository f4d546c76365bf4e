"""Where a `fix_ingest` workspace keeps its data, and the form in which counters are compared."""

from collections.abc import Mapping, Sequence
from typing import Any

LOGS, TRUSTED = "logs", "trusted/counters.csv"
Table = list[list[Any]]
"""Rows in order, each with its day, its account and then its counters."""


def table_of(rows: Mapping[Any, Mapping[str, Any]], counters: Sequence[str]) -> Table:
    """A counter that is left out is 0, and a row of zeros is as good as none."""
    table = [
        [str(day), str(account), *(_plain(row.get(name, 0)) for name in counters)]
        for (day, account), row in rows.items()
    ]
    return sorted(row for row in table if any(row[2:]))


def _plain(number: Any) -> float:
    return int(number) if int(number) == number else float(number)
