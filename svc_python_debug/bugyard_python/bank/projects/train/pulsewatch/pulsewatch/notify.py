"""Routing firing alerts to receivers, in groups and at a bearable pace."""

from collections.abc import Callable
from typing import Any

from .errors import ConfigError, DeliveryError
from .labels import LabelKey, check_name, keep_labels, label_key, matches, parse_filter, series_name
from .rules import Alert
from .silences import Silences
from .units import format_duration, parse_duration, read_options

Route = dict[str, Any]
Group = dict[str, Any]
Message = dict[str, Any]
Sender = Callable[[Message], object]
# position of the route, values of its `by` labels
GroupKey = tuple[int, LabelKey]

FIRST_RETRY = 10
LONGEST_RETRY = 300


def check_route(spec: Route) -> Route:
    route = read_options(
        spec,
        ["receiver"],
        {
            "where": "",
            "by": ["rule"],
            "wait": "30s",
            "interval": "5m",
            "repeat": "4h",
            "resolved": True,
            "final": True,
        },
    )
    check_name(route["receiver"])
    route["terms"] = parse_filter(route["where"])
    route["by"] = [check_name(name) for name in route["by"]]
    for field in ("wait", "interval", "repeat"):
        route[field] = parse_duration(route[field])
    if route["repeat"] < route["interval"]:
        raise ConfigError("repeat must not be shorter than interval")
    return route


def render(title: str, firing: list[Alert], resolved: list[str], now: int) -> str:
    lines = [f"{title}: {len(firing)} firing, {len(resolved)} resolved"]
    for alert in firing:
        line = f"! {alert['id']} for {format_duration(now - alert['fired_at'])}"
        if alert["summary"]:
            line += f": {alert['summary']}"
        lines.append(line)
    for alert_id in resolved:
        lines.append(f"ok {alert_id}")
    return "\n".join(lines)


class Notifier:
    """Compares what is firing with what each group was last told."""

    def __init__(self, routes: list[Route], silences: Silences, send: Sender) -> None:
        self._routes = [check_route(spec) for spec in routes]
        self._silences = silences
        self._send = send
        self._groups: dict[GroupKey, Group] = {}
        self._counts = {"sent": 0, "failed": 0}

    def stats(self) -> dict[str, int]:
        return {**self._counts, "groups": len(self._groups)}

    def _route(self, firing: list[Alert], now: int) -> dict[GroupKey, list[Alert]]:
        """Sort the audible alerts into groups."""
        members: dict[GroupKey, list[Alert]] = {}
        for alert in firing:
            if self._silences.muting(alert["labels"], now):
                continue
            for position, route in enumerate(self._routes):
                if matches(route["terms"], alert["labels"]):
                    key = (position, label_key(keep_labels(alert["labels"], route["by"])))
                    members.setdefault(key, []).append(alert)
                    if route["final"]:
                        break
        return members

    def _deliver(self, group: Group, message: Message, now: int) -> bool:
        try:
            self._send(message)
        except DeliveryError:
            self._counts["failed"] += 1
            group["retry_at"] = now + min(FIRST_RETRY * 2 ** group["failures"], LONGEST_RETRY)
            group["failures"] += 1
            return False
        self._counts["sent"] += 1
        group["failures"] = 0
        group["sent_at"] = now
        return True

    def dispatch(self, firing: list[Alert], now: int) -> list[Message]:
        """Send whatever is due, given all firing alerts. Returns what got through."""
        firing_ids = {alert["id"] for alert in firing}
        members = self._route(firing, now)
        for key in members:
            if key not in self._groups:
                self._groups[key] = {
                    "opened": now,
                    "sent_at": None,
                    "told": set(),
                    "failures": 0,
                    "retry_at": now,
                }

        delivered = []
        for key in sorted(self._groups):
            position, group_labels = key
            route = self._routes[position]
            group = self._groups[key]
            alerts = members.get(key, [])
            ids = [alert["id"] for alert in alerts]
            if not route["resolved"]:
                # nobody wants to hear about these, just forget them
                group["told"] &= firing_ids
            new = [alert_id for alert_id in ids if alert_id not in group["told"]]
            resolved = sorted(group["told"] - firing_ids)

            if group["sent_at"] is None:
                # give related alerts a moment to show up
                due = group["opened"] + route["wait"]
            elif new or resolved:
                due = group["sent_at"] + route["interval"]
            else:
                due = group["sent_at"] + route["repeat"]

            if (alerts or resolved) and now >= max(due, group["retry_at"]):
                title = series_name(route["receiver"], dict(group_labels))
                message = {
                    "receiver": route["receiver"],
                    "group": dict(group_labels),
                    "at": now,
                    "attempt": group["failures"] + 1,
                    "firing": list(ids),
                    "new": new,
                    "resolved": resolved,
                    "text": render(title, alerts, resolved, now),
                }
                if self._deliver(group, message, now):
                    group["told"] = (group["told"] & firing_ids) | set(ids)
                    delivered.append(message)

            if not alerts and not group["told"]:
                del self._groups[key]
        return delivered
