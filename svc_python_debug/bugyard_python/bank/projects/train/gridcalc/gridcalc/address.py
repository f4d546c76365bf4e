"""Positions and rectangles on the grid. Rows and columns count from 1."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from .errors import AddressError

_ADDRESS = re.compile(r"([A-Za-z]+)([1-9][0-9]*)")


def column_number(letters: str) -> int:
    """Convert column letters to a number.

    :raises AddressError: If the text is not made of letters.
    """
    if not re.fullmatch(r"[A-Za-z]+", letters):
        raise AddressError(f"bad column: {letters}")
    number = 0
    for letter in letters.upper():
        number = number * 26 + ord(letter) - ord("A") + 1
    return number


def column_letters(number: int) -> str:
    """Convert a column number to its letters."""
    letters = ""
    while number:
        number, digit = divmod(number - 1, 26)
        letters = chr(ord("A") + digit) + letters
    return letters


class Address(NamedTuple):
    """One cell's position. Addresses sort in reading order."""

    row: int
    column: int

    @classmethod
    def parse(cls, text: str) -> "Address":
        """Read an address such as ``B7``.

        :raises AddressError: If the text is anything else.
        """
        match = _ADDRESS.fullmatch(text)
        if match is None:
            raise AddressError(f"bad address: {text}")
        return cls(int(match[2]), column_number(match[1]))

    def __str__(self) -> str:
        return f"{column_letters(self.column)}{self.row}"


@dataclass(frozen=True)
class Area:
    """A rectangle of cells, both corners included."""

    first: Address
    last: Address

    @classmethod
    def parse(cls, text: str) -> "Area":
        """Read a single address, or two opposite corners joined by a colon."""
        head, colon, tail = text.partition(":")
        corners = [Address.parse(head), Address.parse(tail if colon else head)]
        top, bottom = sorted(corner.row for corner in corners)
        left, right = sorted(corner.column for corner in corners)
        return cls(Address(top, left), Address(bottom, right))

    @property
    def height(self) -> int:
        return self.last.row - self.first.row + 1

    @property
    def width(self) -> int:
        return self.last.column - self.first.column + 1

    def rows(self) -> list[list[Address]]:
        """List every address, one list for each row."""
        return [
            [Address(self.first.row + down, self.first.column + over) for over in range(self.width)]
            for down in range(self.height)
        ]

    def __contains__(self, address: Address) -> bool:
        return (
            self.first.row <= address.row <= self.last.row
            and self.first.column <= address.column <= self.last.column
        )

    def __str__(self) -> str:
        return str(self.first) if self.first == self.last else f"{self.first}:{self.last}"
