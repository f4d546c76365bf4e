"""Exceptions raised to callers, and error values stored in cells."""

from enum import Enum


class GridError(Exception):
    """Base class of everything the package raises."""


class AddressError(GridError):
    """An address, a range or a row or column span is malformed."""


class NamingError(GridError):
    """A name is malformed or unknown."""


class HistoryError(GridError):
    """Undo or redo is not possible now."""


class FormulaError(GridError):
    """A formula does not follow the grammar.

    :param position: Index of the offending character in the text entered.
    """

    def __init__(self, position: int) -> None:
        super().__init__(f"syntax error at position {position}")
        self.position = position


class CellError(Enum):
    """The value of a formula that could not be computed."""

    DIV0 = "#DIV/0!"
    VALUE = "#VALUE!"
    REF = "#REF!"
    NAME = "#NAME?"
    NUM = "#NUM!"
    NA = "#N/A"
    CYCLE = "#CYCLE!"


class Failure(Exception):
    """Carries an error value out of a formula under evaluation."""

    def __init__(self, error: CellError) -> None:
        self.error = error
