"""The append-only log from which all other state is derived."""

import json
from collections.abc import Callable, Sequence
from copy import deepcopy
from typing import Protocol

from .errors import InvalidError
from .events import Event

Listener = Callable[[int, Event], object]


class Projection(Protocol):
    """A view that is kept up to date by being shown every event."""

    def apply(self, event: Event) -> None:
        """Take one event into account."""


class Journal:
    """Stores events and hands them to projections and listeners."""

    def __init__(self, projections: Sequence[Projection]) -> None:
        self._projections = projections
        self._events: list[Event] = []
        self._listeners: list[Listener] = []

    def __len__(self) -> int:
        return len(self._events)

    def append(self, event: Event) -> None:
        """Record an event, update every projection and then tell the listeners."""
        self._events.append(event)
        for projection in self._projections:
            projection.apply(event)
        for listener in self._listeners:
            listener(len(self), deepcopy(event))

    def subscribe(self, listener: Listener) -> None:
        """Add a listener for future events."""
        self._listeners.append(listener)

    def read(self, after: int) -> list[Event]:
        """Copy the events that came after a version."""
        self.check_version(after, 0)
        return deepcopy(self._events[after:])

    def check_version(self, version: int, lowest: int) -> None:
        """Refuse a version that this log has never had."""
        if not lowest <= version <= len(self):
            raise InvalidError(f"no version {version}")


def encode(events: list[Event]) -> str:
    """Write events as JSON lines."""
    return "".join(json.dumps(event) + "\n" for event in events)


def decode(text: str) -> list[Event]:
    """Read events from JSON lines."""
    events = []
    for number, line in enumerate(text.splitlines(), 1):
        if line.strip():
            try:
                events.append(json.loads(line))
            except ValueError:
                raise InvalidError(f"line {number} is not JSON") from None
    return events
