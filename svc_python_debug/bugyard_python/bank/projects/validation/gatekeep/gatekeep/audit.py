"""The audit trail."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from .names import check_positive


@dataclass(frozen=True, kw_only=True)
class Event:
    number: int
    at: int
    kind: str
    subject: str
    detail: str


class AuditTrail:
    def __init__(self, *, clock: Callable[[], int], size: int) -> None:
        check_positive(audit_size=size)
        self._clock = clock
        self._events: deque[Event] = deque(maxlen=size)
        self._recorded = 0

    def record(self, *, kind: str, subject: str, detail: str = "") -> None:
        self._recorded += 1
        self._events.append(
            Event(
                number=self._recorded, at=self._clock(), kind=kind, subject=subject, detail=detail
            )
        )

    def find(self, *, kind: str | None, subject: str | None, after: int) -> list[Event]:
        return [
            event
            for event in self._events
            if event.number > after
            and kind in (None, event.kind)
            and subject in (None, event.subject)
        ]
