"""The Common Log Format: `%h %l %u %t "%r" %>s %b`."""

import re

from bugyard_logs.bank.model import Format, Layout, Source
from bugyard_logs.bank.notations import times
from bugyard_logs.bank.wrappers import TRAILING_FIELD
from bugyard_logs.tasks import ACCESS

_LINE = (
    r'(?P<client>[\w.-]+) \S+ (?P<user>\S+) \[(?P<time>[^\]]+)\] "(?P<method>[A-Z]+) '
    r'(?P<path>[^"]+?)(?: HTTPS?/[\d.]+)?" (?P<status>\d{3}) (?P<size>\S+)'
)
_TEMPLATE = '{client} - {user} [{time}] "{method} {path} {protocol}" {status} {size}'
_COMMON = Layout(_TEMPLATE, re.compile(_LINE), {"time": times.CLF})
_VIRTUAL_HOSTS = Layout("{site} " + _TEMPLATE, re.compile(r"\S+ " + _LINE), {"time": times.CLF})

FORMAT = Format(
    "apache_common",
    "Apache common log format",
    ACCESS,
    (
        Source("library-catalogue", "train", "book author loan shelf", _COMMON),
        Source("campus-pages", "test", "course lecture room exam", _VIRTUAL_HOSTS),
    ),
    (TRAILING_FIELD,),
)
