"""The syslog protocol (RFC 5424), with and without structured data."""

import re

from bugyard_logs.bank.model import Drift, Format, Layout, Source
from bugyard_logs.bank.notations import events, times
from bugyard_logs.tasks import APP


def drop_byte_order_mark(line: str) -> str:
    return line.replace("\ufeff", "")


_HEADER = r"<(?P<level>\d{1,3})>1 (?P<time>\S+) (?P<host>\S+) (?P<logger>\S+) "
_PLAIN = Layout(
    "<{level}>1 {time} {host} {logger} {pid} - - {message}",
    re.compile(_HEADER + r"(?P<pid>\d+) \S+ - (?P<message>.*)"),
    {"level": events.priority(facility=1), "logger": events.PROGRAM},
)
_STRUCTURED = Layout(
    '<{level}>1 {time} {host} {logger} - ID{count} [meta sequenceId="{port}"] {message}',
    re.compile(_HEADER + r"\S+ \S+ (?:-|(?:\[(?:[^\]\\]|\\.)*\])+) ?(?P<message>.*)"),
    {"level": events.priority(facility=20), "logger": events.PROGRAM, "time": times.ISO_MICROS},
)
_MARKED = Drift(
    "byte_order_mark",
    "marked_message",
    "message",
    "A byte order mark before the message is not part of it.",
    edit=lambda line, _: re.sub(r'( - - |"\] )', "\\1\ufeff", line, count=1),
    undo=drop_byte_order_mark,
)

FORMAT = Format(
    "syslog_5424",
    "RFC 5424 syslog",
    APP,
    (
        Source("badge-readers", "train", "door badge schedule visitor", _PLAIN),
        Source("turbine-monitor", "test", "rotor sensor alarm reading", _STRUCTURED),
    ),
    (events.ESCAPED_NEWLINES, _MARKED),
    newcomer=_PLAIN,
)
