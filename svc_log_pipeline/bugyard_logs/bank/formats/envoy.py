"""Envoy's default access log, and the longer one that Istio sets."""

import re

from bugyard_logs.bank.model import Format, Layout, Source
from bugyard_logs.bank.notations import web
from bugyard_logs.bank.wrappers import TRAILING_FIELD
from bugyard_logs.tasks import ACCESS

_REQUEST = r'\[(?P<time>[^\]]+)\] "(?P<method>\w+) (?P<path>\S+) \S+" (?P<status>\d+) \S+ '
_REST = (
    r'\d+ (?P<size>\d+) (?P<duration>\d+) \S+ "(?P<client>[\d.]+)" "(?P<agent>[^"]*)" '
    r'"[^"]*" "[^"]*" "[^"]*"'
)
_START = '[{time}] "{method} {path} {protocol}" {status} - '
_END = '{count} {size} {duration} - "{client}" "{agent}" "{token}" "{site}" "{server}:8080"'
_DEFAULT = Layout(_START + _END, re.compile(_REQUEST + _REST))
_ISTIO = Layout(
    _START + 'via_upstream - "-" ' + _END + " inbound|8080|| - {server}:8080 - - default",
    re.compile(_REQUEST + r'\S+ \S+ "[^"]*" ' + _REST + r"(?: \S+){6}"),
)

FORMAT = Format(
    "envoy",
    "Envoy access log",
    ACCESS,
    (
        Source("rides-gateway", "train", "trip fare rider zone", _DEFAULT),
        Source("grocer-mesh", "test", "aisle slot voucher recipe", _ISTIO),
    ),
    (TRAILING_FIELD, web.BACKSLASHED_QUOTES),
)
