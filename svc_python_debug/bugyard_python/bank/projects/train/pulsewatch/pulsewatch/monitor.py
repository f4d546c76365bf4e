"""All the parts wired together behind one clock."""

from collections.abc import Callable
from typing import Any

from .ingest import ingest
from .labels import Labels, matches, parse_filter
from .notify import Notifier, Route, Sender
from .query import Engine, Query, Row
from .rules import Alert, RuleSet
from .silences import Silences
from .store import Store
from .units import Duration, positive_duration


class Monitor:
    """Push samples in, call tick() regularly, get messages out."""

    def __init__(
        self,
        clock: Callable[[], int],
        routes: list[Route],
        send: Sender,
        store: Store | None = None,
        tidy_every: Duration = "10m",
    ) -> None:
        self.store = Store() if store is None else store
        self.engine = Engine(self.store)
        self.rules = RuleSet(self.engine)
        self.silences = Silences()
        self.notifier = Notifier(routes, self.silences, send)
        self._clock = clock
        self._tidy_every = positive_duration(tidy_every, "tidy_every")
        self._next_tidy = clock() + self._tidy_every
        self._accepted = 0
        self._rejected: dict[str, int] = {}

    def push(self, text: str, labels: Labels | None = None) -> dict[str, Any]:
        """Take a batch of lines. `labels` go on every line that does not set them itself."""
        report = ingest(self.store, text, self._clock(), labels or {})
        self._accepted += report["appended"] + report["inserted"]
        for _, reason in report["rejected"]:
            self._rejected[reason] = self._rejected.get(reason, 0) + 1
        return report

    def query(self, spec: Query) -> list[Row]:
        return self.engine.query(spec, self._clock())

    def silence(self, where: str, duration: Duration, comment: str = "") -> int:
        """Start a silence right now."""
        return self.silences.add(where, self._clock(), duration, comment)

    def tick(self) -> dict[str, Any]:
        """Evaluate the rules, send what is due, and tidy up now and then."""
        now = self._clock()
        events = self.rules.evaluate(now)
        messages = self.notifier.dispatch(self.rules.alerts("firing"), now)

        # last, so that paging never waits for housekeeping
        tidied = None
        if now >= self._next_tidy:
            tidied = self.store.compact(now)
            tidied["silences"] = self.silences.purge(now)
            self._next_tidy = now + self._tidy_every
        return {"events": events, "messages": messages, "tidied": tidied}

    def alerts(self, where: str = "") -> list[Alert]:
        """Pending and firing alerts, with the silences that cover them."""
        now = self._clock()
        terms = parse_filter(where)
        found = []
        for alert in self.rules.alerts():
            if matches(terms, alert["labels"]):
                alert["silenced_by"] = self.silences.muting(alert["labels"], now)
                found.append(alert)
        return found

    def status(self) -> dict[str, Any]:
        """Numbers for a health page."""
        counts = {"pending": 0, "firing": 0, "silenced": 0}
        for alert in self.alerts():
            # a pending alert makes no noise anyway, so it never counts as silenced
            if alert["state"] == "firing" and alert["silenced_by"]:
                counts["silenced"] += 1
            else:
                counts[alert["state"]] += 1
        return {
            "accepted": self._accepted,
            "rejected": dict(self._rejected),
            "alerts": counts,
            "storage": self.store.usage(),
            "notifications": self.notifier.stats(),
        }
