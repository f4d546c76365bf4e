"""The bus through which the parts of the railway observe each other."""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple


class Event(NamedTuple):
    tick: int
    kind: str
    subject: str
    detail: str = ""


Observer = Callable[[Event], object]


class EventBus:
    """Delivers events one at a time, in the order in which they were published."""

    def __init__(self) -> None:
        self.current_tick = 0
        self._subscriptions: list[tuple[Observer, tuple[str, ...]]] = []
        self._undelivered_events: deque[Event] = deque()
        self._delivery_in_progress = False

    def subscribe(self, observer: Observer, *kinds: str) -> None:
        """Send an observer the given kinds of event, or every kind if none is given."""
        self._subscriptions.append((observer, kinds))

    def unsubscribe(self, observer: Observer) -> None:
        self._subscriptions = [entry for entry in self._subscriptions if entry[0] != observer]

    def publish(self, kind: str, subject: str, detail: str = "") -> None:
        self._undelivered_events.append(Event(self.current_tick, kind, subject, detail))
        if self._delivery_in_progress:
            return
        self._delivery_in_progress = True
        try:
            while self._undelivered_events:
                self._deliver_to_observers(self._undelivered_events.popleft())
        finally:
            self._delivery_in_progress = False

    def _deliver_to_observers(self, event: Event) -> None:
        for observer, kinds in list(self._subscriptions):
            if not kinds or event.kind in kinds:
                observer(event)


class EventLog:
    """Remembers everything that was published."""

    def __init__(self, event_bus: EventBus) -> None:
        self._recorded_events: list[Event] = []
        event_bus.subscribe(self._recorded_events.append)

    def select_events(
        self, kind: str | None = None, subject: str | None = None, since_tick: int = 0
    ) -> list[Event]:
        return [
            event
            for event in self._recorded_events
            if kind in (None, event.kind)
            and subject in (None, event.subject)
            and event.tick >= since_tick
        ]

    def format_lines(self) -> list[str]:
        return [
            f"{event.tick:04d} {event.kind} {event.subject} {event.detail}".rstrip()
            for event in self._recorded_events
        ]
