"""Cell values and the conversions between them."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass

from .address import Address, Area
from .errors import CellError, Failure

Value = float | str | bool | CellError | None

NUMBER_PATTERN = r"[0-9]+(?:\.[0-9]+)?"


@dataclass(frozen=True)
class Block:
    """What a reference evaluates to: a window on the sheet's values."""

    area: Area
    source: Mapping[Address, Value]

    def at(self, down: int, over: int) -> Value:
        """Read the cell at a distance from the top left corner."""
        return self.source.get(Address(self.area.first.row + down, self.area.first.column + over))

    def filled(self) -> list[Value]:
        """List the values of the cells that are not empty, in reading order."""
        return [self.source[address] for address in sorted(self.source) if address in self.area]


Operand = Value | Block


def parse_number(text: str) -> float | None:
    """Read a plain decimal number, or return ``None``."""
    return float(text) if re.fullmatch(rf" *-?{NUMBER_PATTERN} *", text) else None


def display(value: Value) -> str:
    """Spell a value as the user sees it."""
    if value is None:
        return ""
    if isinstance(value, CellError):
        return value.value
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, str):
        return value
    return f"{value:z.15g}"


def identical(left: Value, right: Value) -> bool:
    """Tell whether two values are interchangeable."""
    return type(left) is type(right) and left == right


def scalar(operand: Operand) -> float | str | bool | None:
    """Reduce an operand to a single value.

    :raises Failure: For an error value or a range of several cells.
    """
    if isinstance(operand, Block):
        if operand.area.first != operand.area.last:
            raise Failure(CellError.VALUE)
        operand = operand.at(0, 0)
    if isinstance(operand, CellError):
        raise Failure(operand)
    return operand


def to_number(operand: Operand) -> float:
    """Convert an operand for arithmetic."""
    value = scalar(operand)
    if not isinstance(value, str):
        return float(value or 0)
    number = parse_number(value)
    if number is None:
        raise Failure(CellError.VALUE)
    return number


def to_text(operand: Operand) -> str:
    """Convert an operand for joining."""
    return display(scalar(operand))


def to_boolean(operand: Operand) -> bool:
    """Convert an operand for a condition."""
    value = scalar(operand)
    if isinstance(value, str):
        raise Failure(CellError.VALUE)
    return bool(value)


def finite(number: float) -> float:
    """Pass a number through unless it overflowed."""
    if math.isinf(number):
        raise Failure(CellError.NUM)
    return number


def sort_key(operand: Operand, other: Operand) -> tuple[str, float | str]:
    """Place an operand in the order that comparisons use.

    :param other: What it is compared with, which lends its type to an empty cell.
    """
    value = scalar(operand)
    kind = scalar(other) if value is None else value
    if isinstance(kind, bool):
        return "truth", bool(value)
    if isinstance(kind, str):
        return "text", display(value).lower()
    return "number", to_number(value)
