"""Squid's native access log: a Unix time, and then the elapsed milliseconds in six columns."""

import re

from bugyard_logs.bank.model import Format, Layout, Source
from bugyard_logs.bank.notations import times, web
from bugyard_logs.bank.wrappers import TRAILING_FIELD
from bugyard_logs.tasks import ACCESS

_LAYOUT = Layout(
    "{time} {duration:>6} {client} TCP_MISS/{status} {size} {method} http://{site}{path} {user} "
    "HIER_DIRECT/{server} text/html",
    re.compile(
        r"(?P<time>[\d.]+) +(?P<duration>\d+) (?P<client>[\d.]+) \w+/(?P<status>\d+) (?P<size>\S+) "
        r"(?P<method>\w+) http://[^/]+(?P<path>\S+) (?P<user>\S+) \w+/\S+ \S+"
    ),
    {
        "time": times.EPOCH_SECONDS_TEXT,
        "path": web.PATH_ONLY,
    },
)

FORMAT = Format(
    "squid",
    "Squid native access log",
    ACCESS,
    (Source("mirror-cache", "validation", "package release checksum image", _LAYOUT),),
    (TRAILING_FIELD,),
)
