"""Alert rules and the life cycle of their alerts."""

import re
from typing import Any

from .errors import ConfigError, NotFound
from .labels import Labels, check_name, clean_labels, series_name
from .query import Engine, check_query
from .units import parse_duration, read_options

Rule = dict[str, Any]
Alert = dict[str, Any]
Event = tuple[int, str, str]


def breaches(op: str, value: float, limit: float) -> bool:
    if op == ">":
        return value > limit
    if op == ">=":
        return value >= limit
    if op == "<":
        return value < limit
    return value <= limit


def check_rule(spec: Rule) -> Rule:
    rule = read_options(
        spec,
        ["name", "query", "limit"],
        {"op": ">", "clear": None, "hold": 0, "linger": 0, "labels": {}, "summary": ""},
    )
    check_name(rule["name"])
    if rule["op"] not in (">", ">=", "<", "<="):
        raise ConfigError(f"unknown operator: {rule['op']}")
    if rule["clear"] is None:
        rule["clear"] = rule["limit"]
    elif breaches(rule["op"][0], rule["clear"], rule["limit"]):
        # such an alert would resolve while still over its limit
        raise ConfigError("clear is on the wrong side of limit")
    rule["query"] = check_query(rule["query"])
    rule["hold"] = parse_duration(rule["hold"])
    rule["linger"] = parse_duration(rule["linger"])
    rule["labels"] = clean_labels(rule["labels"])
    return rule


def fill_summary(template: str, labels: Labels, value: float) -> str:
    # not str.format: a typo in a summary must never stop an alert
    words = {**labels, "value": f"{value:g}"}
    return re.sub(r"\{(\w+)\}", lambda found: words.get(found[1], "?"), template)


class RuleSet:
    """Evaluates rules and remembers which alerts are pending or firing."""

    def __init__(self, engine: Engine, history_size: int = 100) -> None:
        self._engine = engine
        self._history_size = history_size
        self._rules: dict[str, Rule] = {}
        # rule name -> alert id -> alert
        self._active: dict[str, dict[str, Alert]] = {}
        self._history: list[Event] = []
        self._last_run: int | None = None

    def put(self, spec: Rule) -> None:
        """Add a rule, or replace the one with the same name."""
        rule = check_rule(spec)
        self._rules[rule["name"]] = rule
        # a config reload must not restart everybody's timers
        self._active.setdefault(rule["name"], {})

    def remove(self, name: str) -> None:
        if name not in self._rules:
            raise NotFound(name)
        del self._rules[name]
        del self._active[name]

    def names(self) -> list[str]:
        return sorted(self._rules)

    def _observe(self, rule: Rule, now: int) -> dict[str, tuple[Labels, float]]:
        """The rows that breach the rule right now, by alert id."""
        active = self._active[rule["name"]]
        breaching: dict[str, tuple[Labels, float]] = {}
        for row in self._engine.query(rule["query"], now):
            labels = {**row["labels"], **rule["labels"]}
            alert_id = series_name(rule["name"], labels)
            firing = alert_id in active and active[alert_id]["state"] == "firing"
            limit = rule["clear"] if firing else rule["limit"]
            if breaches(rule["op"], row["value"], limit):
                # rule labels can make two rows look alike; the first one wins
                breaching.setdefault(alert_id, (labels, row["value"]))
        return breaching

    def evaluate(self, now: int) -> list[Event]:
        """Run every rule. Returns what changed, as (time, alert id, what)."""
        if self._last_run is not None and now < self._last_run:
            raise ConfigError("time went backwards")
        self._last_run = now

        events: list[Event] = []
        for name, rule in self._rules.items():
            active = self._active[name]
            breaching = self._observe(rule, now)

            for alert_id, (labels, value) in breaching.items():
                if alert_id not in active:
                    active[alert_id] = {
                        "id": alert_id,
                        "labels": {**labels, "rule": name},
                        "state": "pending",
                        "since": now,
                        "fired_at": None,
                    }
                    # without a hold it fires just below, so skip the noise
                    if rule["hold"]:
                        events.append((now, alert_id, "pending"))
                alert = active[alert_id]
                alert["value"] = value
                alert["summary"] = fill_summary(rule["summary"], alert["labels"], value)
                alert.pop("calm_since", None)
                if alert["state"] == "pending" and now - alert["since"] >= rule["hold"]:
                    alert["state"] = "firing"
                    alert["fired_at"] = now
                    events.append((now, alert_id, "firing"))

            # healthy again, or the series went away: same thing to us
            for alert_id in [known for known in active if known not in breaching]:
                alert = active[alert_id]
                if alert["state"] == "pending":
                    del active[alert_id]
                    events.append((now, alert_id, "cancelled"))
                elif now - alert.setdefault("calm_since", now) >= rule["linger"]:
                    del active[alert_id]
                    events.append((now, alert_id, "resolved"))

        events.sort()
        self._history += events
        while len(self._history) > self._history_size:
            del self._history[0]
        return events

    def alerts(self, state: str | None = None) -> list[Alert]:
        """Copies of the current alerts, by id."""
        found = []
        for active in self._active.values():
            for alert in active.values():
                if state is None or alert["state"] == state:
                    copy = {**alert, "labels": dict(alert["labels"])}
                    # the linger timer is our own business
                    copy.pop("calm_since", None)
                    found.append(copy)
        found.sort(key=lambda alert: alert["id"])
        return found

    def history(self) -> list[Event]:
        return list(self._history)
