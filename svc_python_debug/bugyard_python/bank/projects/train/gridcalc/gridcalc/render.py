"""Lays a sheet out as plain text."""

from .address import Area, column_letters
from .sheet import Sheet
from .values import Value, display


def _align(value: Value, width: int) -> str:
    text = display(value)
    return text.rjust(width) if isinstance(value, float) else text.ljust(width)


def render(sheet: Sheet, area: str | None = None) -> str:
    """Draw values as a table with column letters and row numbers.

    :param area: The range to draw; by default the sheet's extent.
    """
    area = area or sheet.extent()
    if area is None:
        return ""
    bounds = Area.parse(area)
    letters = [column_letters(bounds.first.column + over) for over in range(bounds.width)]
    table: list[list[Value]] = [[None, *letters]]
    for number, values in enumerate(sheet.values(area), bounds.first.row):
        table.append([float(number), *values])
    widths = [max(len(display(value)) for value in column) for column in zip(*table, strict=True)]
    return "\n".join(" | ".join(map(_align, row, widths)).rstrip() for row in table)
