"""The simulated clock and its timers."""

from collections.abc import Callable
from enum import IntEnum, auto

from .errors import at_least


class Phase(IntEnum):
    """The kinds of timer, in the order in which they fire within a tick."""

    LEASE = auto()
    EXPIRY = auto()
    WAKE = auto()
    SERIES = auto()


class Clock:
    """Counts ticks, and keeps at most one timer for each phase and owner.

    Attributes:
        now: The current tick.
    """

    def __init__(self, start: int) -> None:
        self.now = start
        self._timers: dict[tuple[Phase, str], tuple[int, Callable[[], None]]] = {}

    def arm(self, phase: Phase, owner: str, due: int, action: Callable[[], None]) -> None:
        """Sets a timer, which replaces the owner's earlier one in that phase."""
        self.disarm(phase, owner)
        self._timers[phase, owner] = (due, action)

    def disarm(self, phase: Phase, owner: str) -> None:
        """Removes a timer if it is set."""
        self._timers.pop((phase, owner), None)

    def next_due(self) -> int | None:
        """Returns the tick of the earliest timer, or None without timers."""
        return min((due for due, _ in self._timers.values()), default=None)

    def advance(self, ticks: int) -> None:
        """Moves forward, stopping at each timer on the way to fire it."""
        at_least(0, ticks=ticks)
        target = self.now + ticks
        while self._timers:
            key = min(self._timers, key=lambda k: (self._timers[k][0], k[0]))
            due, action = self._timers[key]
            if due > target:
                break
            del self._timers[key]
            self.now = due
            action()
        self.now = target
