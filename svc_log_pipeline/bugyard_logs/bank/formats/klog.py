"""Kubernetes' klog: `Lmmdd hh:mm:ss.uuuuuu threadid file:line] msg`."""

import re
from datetime import UTC, datetime

from bugyard_logs.bank.model import Format, Layout, Notation, Source
from bugyard_logs.bank.notations import times
from bugyard_logs.tasks import APP

LETTERS = {"I": "info", "W": "warning", "E": "error"}


def letter_level(letter: str) -> str:
    return LETTERS[letter]


def klog_time(text: str) -> datetime:
    return datetime.strptime(f"2025{text}", "%Y%m%d %H:%M:%S.%f").replace(tzinfo=UTC)


_NOTATIONS = {
    "level": Notation(
        lambda level: level[0].upper(),
        letter_level,
        lambda level, _: "info" if level == "debug" else level,
        "klog starts a line with I, W or E for the last three",
    ),
    "time": Notation(
        lambda ms: times.stamp(ms, "%m%d %H:%M:%S.%L000"),
        klog_time,
        note=times.NO_YEAR,
        drifts=(times.ISO_ZONED,),
    ),
}
_HEADER = r"(?P<level>[A-Z])(?P<time>\d{4} [\d:.]+) +(?P<pid>\d+) \S+\] "
_TEXT = Layout(
    "{level}{time} {pid:>7} main.go:{count}] {message}",
    re.compile(_HEADER + r"(?P<message>.*)"),
    _NOTATIONS,
    note="klog pads the process id with spaces to seven columns.",
)
_STRUCTURED = Layout(
    '{level}{time} {pid:>7} sync.go:{count}] "{message}" logger="{logger}" node="{host}" '
    "latencyMs={duration}",
    re.compile(
        _HEADER + r'"(?P<message>[^"]*)" logger="(?P<logger>[^"]*)" node="(?P<host>[^"]*)" '
        r"latencyMs=(?P<duration>\S+)"
    ),
    _NOTATIONS,
)

FORMAT = Format(
    "klog",
    "klog",
    APP,
    (
        Source("pod-scheduler", "train", "pod binding taint quota", _TEXT),
        Source("volume-operator", "test", "claim attachment snapshot driver", _STRUCTURED),
    ),
    newcomer=_TEXT,
)
