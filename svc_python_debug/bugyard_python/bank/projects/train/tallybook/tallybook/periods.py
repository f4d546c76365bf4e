"""Months, and which of them are open."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import date, timedelta

from .errors import PeriodError


@dataclass(frozen=True, order=True)
class Period:
    """A calendar month."""

    year: int
    month: int

    def __post_init__(self) -> None:
        if not 1 <= self.month <= 12:
            raise PeriodError(f"no month {self.month}")

    @classmethod
    def of(cls, day: date) -> Period:
        return cls(day.year, day.month)

    @property
    def start(self) -> date:
        return date(self.year, self.month, 1)

    @property
    def end(self) -> date:
        return self.shift(1).start - timedelta(days=1)

    def shift(self, months: int) -> Period:
        years, index = divmod(self.month - 1 + months, 12)
        return Period(self.year + years, index + 1)

    def __str__(self) -> str:
        return f"{self.year}-{self.month:02}"


class Calendar:
    """Tracks the line between closed and open months."""

    def __init__(self, first: Period) -> None:
        self._first = first
        self.current = first

    def is_closed(self, period: Period) -> bool:
        return self._first <= period < self.current

    def require_open(self, day: date) -> None:
        if day < self.current.start:
            raise PeriodError(f"{Period.of(day)} is not open")

    def earliest_open(self, day: date) -> date:
        """This day, or the first open one after it."""
        return max(day, self.current.start)

    def advance(self) -> None:
        self.current = self.current.shift(1)

    def retreat(self) -> None:
        if self.current == self._first:
            raise PeriodError("no period is closed")
        self.current = self.current.shift(-1)
