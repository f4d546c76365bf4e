"""BSD syslog (RFC 3164): no year, no zone, and a space before a one-digit day."""

import re
from datetime import UTC, datetime

from bugyard_logs.bank.model import Format, Layout, Notation, Source
from bugyard_logs.bank.notations import events, times
from bugyard_logs.tasks import APP


def bsd_time(text: str) -> datetime:
    return datetime.strptime(f"2025 {text}", "%Y %b %d %H:%M:%S").replace(tzinfo=UTC)


_NOTATIONS = {
    "time": Notation(
        lambda ms: times.stamp(ms, "%b %e %H:%M:%S"),
        bsd_time,
        times.whole_seconds,
        f"{times.NO_YEAR}; syslog pads a one-digit day with a space",
        drifts=times.FROM_TEXT,
    ),
    "level": events.priority(facility=16),
    "logger": events.PROGRAM,
}
_HEADER = r"(?P<time>\w{3} [ \d]\d [\d:]{8}) (?P<host>\S+) (?P<logger>[^\s:\[]+)"
_WITH_PID = _HEADER + r"\[(?P<pid>\d+)\]: (?P<message>.*)"
_WIRE = Layout(
    "<{level}>{time} {host} {logger}[{pid}]: {message}",
    re.compile(r"<(?P<level>\d{1,3})>" + _WITH_PID),
    _NOTATIONS,
)
_FILE = Layout("{time} {host} {logger}[{pid}]: {message}", re.compile(_WITH_PID), _NOTATIONS)
_APPLIANCE = Layout(
    "<{level}>{time} {host} {logger}: {message}",
    re.compile(r"(?:<(?P<level>\d{1,3})>)?" + _HEADER + r"(?:\[\d+\])?: (?P<message>.*)"),
    _NOTATIONS | {"level": events.priority(facility=3)},
)

FORMAT = Format(
    "syslog_3164",
    "RFC 3164 syslog",
    APP,
    (
        Source("mail-relay", "train", "envelope recipient bounce queue", _WIRE),
        Source("backup-agent", "test", "snapshot tape archive volume", _FILE),
        Source("vpn-appliance", "train", "tunnel peer certificate route", _APPLIANCE),
    ),
    (events.ESCAPED_NEWLINES,),
    newcomer=_WIRE,
)
