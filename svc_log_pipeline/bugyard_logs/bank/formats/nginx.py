"""nginx access logs, whose `log_format` is the operator's own. Quotes are escaped as `\\x22`."""

import re

from bugyard_logs.bank.model import Format, Layout, Source
from bugyard_logs.bank.notations import events, times, web
from bugyard_logs.bank.wrappers import TRAILING_FIELD
from bugyard_logs.tasks import ACCESS

_MAIN = Layout(
    '{client} - {user} [{time}] "{method} {path} {protocol}" {status} {size} "{referer}" '
    '"{agent}" "-"',
    re.compile(
        r'(?P<client>[\d.]+) - (?P<user>\S+) \[(?P<time>.+?)\] "(?P<method>\w+) (?P<path>\S+) \S+" '
        r'(?P<status>\d+) (?P<size>\S+) "(?P<referer>[^"]*)" "(?P<agent>[^"]*)" "[^"]*"'
    ),
    {"time": times.CLF},
)
_UPSTREAM = Layout(
    '{client} [{time}] {site} "{method} {path} {protocol}" {status} {size} "{agent}" '
    "rt={duration} ua={server}:8080",
    re.compile(
        r'(?P<client>[\d.]+) \[(?P<time>.+?)\] \S+ "(?P<method>\w+) (?P<path>\S+) \S+" '
        r'(?P<status>\d+) (?P<size>\d+) "(?P<agent>[^"]*)" rt=(?P<duration>\S+) ua=\S+'
    ),
    {"time": times.CLF, "duration": events.SECONDS},
)
_PIPED = Layout(
    "{time}|{client}|{method}|{path}|{status}|{size}|{duration}|{token}",
    re.compile(
        r"(?P<time>[\d.]+)\|(?P<client>[\d.]+)\|(?P<method>\w+)\|(?P<path>[^|]+)\|"
        r"(?P<status>\d+)\|(?P<size>[^|]+)\|(?P<duration>[^|]+)\|\w+"
    ),
    {"time": times.EPOCH_SECONDS_TEXT, "duration": events.SECONDS},
)

FORMAT = Format(
    "nginx",
    "nginx access log",
    ACCESS,
    (
        Source("storefront-edge", "train", "product basket review brand", _MAIN, "user"),
        Source("rentals-proxy", "test", "listing booking guest photo", _UPSTREAM),
        Source("podcast-origin", "train", "episode show feed clip", _PIPED),
    ),
    (TRAILING_FIELD, web.HEX_QUOTES),
)
