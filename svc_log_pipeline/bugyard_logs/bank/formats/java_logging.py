"""Logback and Log4j pattern layouts, which pad the level to five columns."""

import re

from bugyard_logs.bank.model import Format, Layout, Source
from bugyard_logs.bank.notations import events, times
from bugyard_logs.tasks import APP

_LOGBACK = Layout(
    "{time} [{thread}] {level:<5} {logger} - {message}",
    re.compile(
        r"(?P<time>[\d-]+ [\d:.]+) \[(?P<thread>[^\]]+)\] (?P<level>\w+) +(?P<logger>\S+) - "
        r"(?P<message>.*)"
    ),
    {"time": times.spaced("%Y-%m-%d %H:%M:%S.%L"), "level": events.UPPER_LEVEL},
    note="Logback pads the level with spaces to five columns.",
)
_SPRING_BOOT = Layout(
    "{time} {level:>5} {pid} --- [{thread:>15}] {logger:<40} : {message}",
    re.compile(
        r"(?P<time>\S+) +(?P<level>\S+) (?P<pid>\d+) --- \[ *(?P<thread>\S+)\] (?P<logger>\S+) +: "
        r"(?P<message>.*)"
    ),
    {"level": events.UPPER_LEVEL},
)
_LOG4J = Layout(
    "[{time}] {level} {message} ({logger})",
    re.compile(r"\[(?P<time>[^\]]+)\] (?P<level>[A-Z]+) (?P<message>.*) \((?P<logger>[\w.]+)\)"),
    {"time": times.spaced("%Y-%m-%d %H:%M:%S,%L"), "level": events.UPPER_LEVEL},
)

FORMAT = Format(
    "java_logging",
    "Java logging",
    APP,
    (
        Source("underwriting-engine", "train", "quote premium broker renewal", _LOGBACK),
        Source("airline-checkin", "test", "passenger bag flight gate", _SPRING_BOOT),
        Source("stream-broker", "train", "partition replica segment consumer", _LOG4J),
    ),
    newcomer=_LOGBACK,
)
