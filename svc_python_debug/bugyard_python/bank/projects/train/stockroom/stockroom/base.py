"""Small building blocks shared by the other modules."""

from collections.abc import Iterator
from datetime import date, timedelta
from typing import Generic, TypeVar

from .errors import NotFoundError

T = TypeVar("T")


def positive(value: int, what: str) -> int:
    if value < 1:
        raise ValueError(f"{what} must be positive")
    return value


class Calendar:
    """The business date, which moves only when it is told to.

    Parameters
    ----------
    today : date
        The opening date.
    """

    def __init__(self, today: date) -> None:
        self.today = today

    def after(self, days: int) -> date:
        return self.today + timedelta(days=days)

    def advance(self, days: int) -> None:
        self.today = self.after(positive(days, "days"))


class Register(Generic[T]):
    """Objects under unique names, in the order in which they were added.

    Parameters
    ----------
    noun : str
        What to call an entry in error messages.
    """

    def __init__(self, noun: str) -> None:
        self._noun = noun
        self._entries: dict[str, T] = {}

    def add(self, name: str, entry: T) -> T:
        if name in self:
            raise ValueError(f"duplicate {self._noun} {name}")
        self._entries[name] = entry
        return entry

    def __getitem__(self, name: str) -> T:
        if name not in self:
            raise NotFoundError(f"unknown {self._noun} {name}")
        return self._entries[name]

    def __contains__(self, name: str) -> bool:
        return name in self._entries

    def __iter__(self) -> Iterator[T]:
        return iter(self._entries.values())

    def __len__(self) -> int:
        return len(self._entries)
