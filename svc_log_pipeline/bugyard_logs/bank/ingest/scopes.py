"""Which events a fault is confined to."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bugyard_logs.bank.ingest.names import Record


class Scope(NamedTuple):
    """Conditions that must all hold: keys with their values, and a first and a last day."""

    equals: tuple[tuple[str, str], ...] = ()
    days: tuple[str, str] | None = None

    @property
    def size(self) -> int:
        return len(self.equals) + bool(self.days)

    def code(self) -> str:
        """As a Python condition on `record`."""
        tests = [f'record["{key}"] == "{value}"' for key, value in self.equals]
        if self.days:
            tests.append('"{}" <= str(record["time"].date()) <= "{}"'.format(*self.days))
        return " and ".join(tests) or "True"

    def phrase(self) -> str:
        tests = " and ".join(f"`{key}` is `{value}`" for key, value in self.equals)
        days = self.days and "from {} through {}".format(*self.days)
        return " ".join(filter(None, [tests and f"where {tests}", days]))

    def without(self, key: str) -> "Scope":
        return self._replace(equals=tuple(it for it in self.equals if it[0] != key))

    def having(self, key: str, value: str) -> "Scope":
        return self._replace(equals=tuple(sorted((*self.without(key).equals, (key, value)))))

    def widenings(self, days: Sequence[str]) -> Iterator["Scope"]:
        """The smallest wider scopes. Every other one contains one of them."""
        yield from (self.without(key) for key, _ in self.equals)
        if self.days:
            first, last = map(days.index, self.days)
            if first > 0:
                yield self._replace(days=(days[first - 1], days[last]))
            if last + 1 < len(days):
                yield self._replace(days=(days[first], days[last + 1]))


class Index:
    """Finds the positions of a scope's events. Each event has its `day`."""

    def __init__(self, events: Sequence[Record]) -> None:
        self.events = events
        self._by_key: dict[str, dict[str, set[int]]] = {}

    def values(self, key: str) -> dict[str, set[int]]:
        if key not in self._by_key:
            positions = self._by_key[key] = defaultdict(set)
            for at, event in enumerate(self.events):
                positions[event[key]].add(at)
        return self._by_key[key]

    def members(self, scope: Scope) -> set[int]:
        equal = sorted((self.values(key).get(value, set()) for key, value in scope.equals), key=len)
        found = set.intersection(*equal) if equal else set(range(len(self.events)))
        if scope.days is None:
            return found
        (first, last), events = scope.days, self.events
        return {at for at in found if first <= events[at]["day"] <= last}
