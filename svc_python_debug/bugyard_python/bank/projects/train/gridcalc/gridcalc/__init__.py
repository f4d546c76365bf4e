"""A spreadsheet engine with incremental recalculation and undo."""

from .errors import AddressError, CellError, FormulaError, GridError, HistoryError, NamingError
from .render import render
from .sheet import Sheet

__all__ = [
    "AddressError",
    "CellError",
    "FormulaError",
    "GridError",
    "HistoryError",
    "NamingError",
    "Sheet",
    "render",
]
