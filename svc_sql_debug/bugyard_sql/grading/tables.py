"""Rows as short text."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from bugyard_shared.text import clip
from bugyard_sql.runtime.connection import Row

_MAX_CELL_CHARS, _MAX_COLUMNS = 40, 12


def literal(value: Any) -> str:
    if isinstance(value, str):
        return "'" + clip(value, _MAX_CELL_CHARS).replace("'", "''").replace("\n", "\\n") + "'"
    if isinstance(value, float):
        return repr(float(f"{value:.12g}"))
    return "NULL" if value is None else str(value)


def row_lines(rows: Sequence[Row], limit: int) -> str:
    lines = [f"  ({', '.join(map(literal, row[:_MAX_COLUMNS]))})" for row in rows[:limit]]
    more = [f"  ... and {len(rows) - limit} more"] if len(rows) > limit else []
    return "\n".join(lines + more) or "  (no rows)"


def bindings(values: Mapping[str, Any]) -> str:
    """The parameters' values, as a phrase that follows the mention of a database."""
    pairs = ", ".join(f":{name} = {literal(value)}" for name, value in values.items())
    return f", with {pairs}" if pairs else ""


def cells(rows: Sequence[Row]) -> list[list[Any]]:
    """Rows that are small enough for an observation, with only values that JSON has."""
    return [list(map(_cell, row[:_MAX_COLUMNS])) for row in rows]


def _cell(value: Any) -> Any:
    if isinstance(value, float) and math.isinf(value):
        return str(value)
    return clip(value, _MAX_CELL_CHARS) if isinstance(value, str) else value
