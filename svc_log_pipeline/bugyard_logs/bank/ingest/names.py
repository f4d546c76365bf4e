"""The keys of one problem's records and counters."""

from typing import Any, NamedTuple

Record = dict[str, Any]
Row = tuple[str, str]
"""A day and an account."""
Figures = dict[Row, dict[str, int]]


class Names(NamedTuple):
    event: str
    account: str
    labels: tuple[str, ...]
    outcome: str
    amount: str
    duration: str
    meter: str
    """Empty in a fleet without meters."""

    @property
    def events(self) -> str:
        return f"{self.event}s"

    @property
    def reading(self) -> str:
        return self.meter and f"{self.meter}_total"

    @property
    def dimensions(self) -> tuple[str, ...]:
        """What a scope may test, besides the day."""
        return ("host", "version", *self.labels, self.outcome)

    @property
    def logged(self) -> tuple[str, ...]:
        """What follows the time in a line."""
        text = ("host", "version", "id", self.account, *self.labels, self.outcome)
        return (*text, *filter(None, (self.amount, self.duration, self.reading)))

    @property
    def counters(self) -> tuple[str, ...]:
        return (self.events, "failures", *filter(None, (self.amount, self.duration, self.meter)))

    def words(self) -> dict[str, str]:
        """For `string.Template`."""
        single = {key: value for key, value in self._asdict().items() if isinstance(value, str)}
        return single | {
            "events": self.events,
            "reading": self.reading,
            "no_meter": self.meter and f', "{self.meter}": 0',
            "meter_once": self.meter and f", but its `{self.meter}` only once",
        }
