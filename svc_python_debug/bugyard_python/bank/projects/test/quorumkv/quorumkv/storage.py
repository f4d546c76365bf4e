from collections.abc import Iterator
from dataclasses import dataclass

from .versions import Siblings, Version, reconcile


class Table:
    def __init__(self) -> None:
        self._rows: dict[str, Siblings] = {}

    def __iter__(self) -> Iterator[str]:
        return iter(sorted(self._rows))

    def read(self, key: str) -> Siblings:
        return self._rows.get(key, ())

    def absorb(self, key: str, versions: Siblings) -> bool:
        # Merging is idempotent and ignores order, which is what makes retries,
        # duplicates and late messages harmless.
        before = self.read(key)
        self._rows[key] = reconcile(before + versions)
        return self._rows[key] != before

    def clear(self) -> None:
        self._rows.clear()


@dataclass(frozen=True)
class Hint:
    home: str
    key: str
    version: Version


class HintBox:
    def __init__(self, capacity: int, ttl: int) -> None:
        self._capacity = capacity
        self._ttl = ttl
        # Each hint with the tick at which it expires, oldest first.
        self._expiry: dict[Hint, int] = {}

    def __len__(self) -> int:
        return len(self._expiry)

    def __iter__(self) -> Iterator[Hint]:
        return iter(list(self._expiry))

    def add(self, hint: Hint, now: int) -> bool:
        """Return whether the box now vouches for this write."""
        rivals = [held for held in self if (held.home, held.key) == (hint.home, hint.key)]
        if any(held.version.vector.covers(hint.version.vector) for held in rivals):
            return True
        # Superseded hints go first, so that an overwrite fits even into a full box.
        for held in rivals:
            if hint.version.vector.covers(held.version.vector):
                self.remove(held)
        if len(self) >= self._capacity:
            return False
        self._expiry[hint] = now + self._ttl
        return True

    def remove(self, hint: Hint) -> bool:
        return self._expiry.pop(hint, None) is not None

    def expire(self, now: int) -> int:
        overdue = [hint for hint, expiry in self._expiry.items() if expiry <= now]
        for hint in overdue:
            self.remove(hint)
        return len(overdue)

    def clear(self) -> None:
        self._expiry.clear()
