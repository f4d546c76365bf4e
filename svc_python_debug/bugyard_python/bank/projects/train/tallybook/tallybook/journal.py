"""The append-only record of entries."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import date
from enum import Enum

from .errors import EntryError
from .money import Money


class Kind(Enum):
    """Why an entry was made."""

    REGULAR = "regular"
    REVALUATION = "revaluation"
    CLOSING = "closing"


@dataclass(frozen=True)
class Posting:
    """One side of an entry; debits are positive."""

    account: str
    amount: Money
    value: Money

    def negated(self) -> Posting:
        return Posting(self.account, -self.amount, -self.value)


@dataclass(frozen=True)
class Entry:
    """Postings whose values add up to zero."""

    number: int
    on: date
    memo: str
    postings: tuple[Posting, ...]
    kind: Kind
    reverses: int | None


@dataclass(frozen=True)
class Movement:
    """A posting together with its place in the journal."""

    entry: Entry
    position: int

    @property
    def posting(self) -> Posting:
        return self.entry.postings[self.position]

    @property
    def ref(self) -> tuple[int, int]:
        return self.entry.number, self.position


class Journal:
    """Numbers and indexes entries, and announces each new one."""

    def __init__(self) -> None:
        self._entries: list[Entry] = []
        self._movements: dict[str, list[Movement]] = {}
        self._reversals: dict[int, Entry] = {}
        self._listeners: list[Callable[[Entry], None]] = []

    def __len__(self) -> int:
        return len(self._entries)

    def subscribe(self, listener: Callable[[Entry], None]) -> None:
        self._listeners.append(listener)

    def append(
        self,
        on: date,
        memo: str,
        postings: Iterable[Posting],
        kind: Kind = Kind.REGULAR,
        reverses: int | None = None,
    ) -> Entry:
        entry = Entry(len(self) + 1, on, memo, tuple(postings), kind, reverses)
        self._entries.append(entry)
        for position, posting in enumerate(entry.postings):
            self._movements.setdefault(posting.account, []).append(Movement(entry, position))
        if reverses is not None:
            self._reversals[reverses] = entry
        for listener in self._listeners:
            listener(entry)
        return entry

    def append_reversal(self, entry: Entry, on: date) -> Entry:
        """Record the mirror image of an entry."""
        postings = [posting.negated() for posting in entry.postings]
        memo = f"Reversal of #{entry.number}"
        return self.append(on, memo, postings, entry.kind, reverses=entry.number)

    def get(self, number: int) -> Entry:
        if not 1 <= number <= len(self):
            raise EntryError(f"no entry #{number}")
        return self._entries[number - 1]

    def reversal_of(self, number: int) -> Entry | None:
        return self._reversals.get(number)

    def movements(self, path: str, start: date = date.min, end: date = date.max) -> list[Movement]:
        """A leaf's postings between two days, in book order."""
        found = [each for each in self._movements.get(path, []) if start <= each.entry.on <= end]
        return sorted(found, key=lambda each: each.entry.on)
