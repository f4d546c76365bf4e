"""HAProxy's HTTP log format (`option httplog`), raw or as syslog files it."""

import re
from datetime import UTC, datetime

from bugyard_logs.bank.model import Format, Layout, Notation, Source
from bugyard_logs.bank.notations import times, web
from bugyard_logs.bank.wrappers import TRAILING_FIELD
from bugyard_logs.tasks import ACCESS


def accept_date(text: str) -> datetime:
    return datetime.strptime(text, "%d/%b/%Y:%H:%M:%S.%f").replace(tzinfo=UTC)


_NOTATIONS = {
    "client": web.ADDRESS_AND_PORT,
    "time": Notation(
        lambda ms: times.stamp(ms, "%d/%b/%Y:%H:%M:%S.%L"),
        accept_date,
        note=times.NO_ZONE,
        drifts=times.FROM_TEXT,
    ),
}
_TEMPLATE = (
    "{client} [{time}] https~ {backend}/srv1 0/0/0/1/{duration} {status} {size} - - ---- "
    '{count}/{count}/3/1/0 0/0 "{method} {path} {protocol}"'
)
_LINE = (
    r"(?P<client>\S+) \[(?P<time>[^\]]+)\] \S+ (?P<backend>\w+)/\S+ (?:-?\d+/){4}(?P<duration>\d+) "
    r'(?P<status>\d+) (?P<size>\d+) \S+ \S+ \S{4} \S+ \S+ "(?P<method>\w+) (?P<path>\S+) [^"]+"'
)
_TOTAL = "The total time is the last of the five timers."
_RAW = Layout(_TEMPLATE, re.compile(_LINE), _NOTATIONS, note=_TOTAL)
_TAGGED = Layout(
    "haproxy[{pid}]: " + _TEMPLATE, re.compile(r"haproxy\[\d+\]: " + _LINE), _NOTATIONS, note=_TOTAL
)

FORMAT = Format(
    "haproxy",
    "HAProxy HTTP log",
    ACCESS,
    (
        Source("banking-lb", "train", "account transfer payee statement", _RAW),
        Source("arcade-lb", "test", "player score lobby badge", _TAGGED, "pid"),
    ),
    (TRAILING_FIELD,),
)
