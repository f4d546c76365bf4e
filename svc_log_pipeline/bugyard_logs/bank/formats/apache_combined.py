"""Apache's combined format, which adds the referer and user agent and escapes with backslashes."""

import re

from bugyard_logs.bank.model import Format, Layout, Source
from bugyard_logs.bank.notations import events, times, web
from bugyard_logs.bank.wrappers import TRAILING_FIELD
from bugyard_logs.tasks import ACCESS

_LINE = (
    r'(?P<client>[\d.]+) \S+ (?P<user>\S+) \[(?P<time>[^\]]+)\] "(?P<method>[A-Z]+) (?P<path>\S+) '
    r'[^"]+" (?P<status>\d+) (?P<size>\d+) "(?P<referer>[^"]*)" "(?P<agent>[^"]*)"'
)
_TEMPLATE = (
    '{client} - {user} [{time}] "{method} {path} {protocol}" {status} {size} "{referer}" "{agent}"'
)
_COMBINED = Layout(_TEMPLATE, re.compile(_LINE), {"time": times.CLF})
_VHOST_COMBINED = Layout(
    "{site}:443 " + _TEMPLATE, re.compile(r"[\w.]+:\d+ " + _LINE), {"time": times.CLF}
)
_TIMED = Layout(
    _TEMPLATE + " {duration}",
    re.compile(_LINE + r" (?P<duration>\d+)"),
    {"time": times.CLF, "duration": events.MICROS},
)

FORMAT = Format(
    "apache_combined",
    "Apache combined log format",
    ACCESS,
    (
        Source("gazette-web", "train", "article column comment edition", _COMBINED),
        Source("museum-site", "validation", "exhibit tour artist ticket", _VHOST_COMBINED, "user"),
        Source("permits-portal", "train", "permit form parcel hearing", _TIMED, "user referer"),
    ),
    (TRAILING_FIELD, web.BACKSLASHED_QUOTES),
)
