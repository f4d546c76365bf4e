"""An AWS Classic Load Balancer's access log. The request holds the whole URL."""

import re

from bugyard_logs.bank.model import Format, Layout, Source
from bugyard_logs.bank.notations import events, times, web
from bugyard_logs.bank.wrappers import TRAILING_FIELD
from bugyard_logs.tasks import ACCESS

_NOTATIONS = {
    "time": times.ISO_MICROS,
    "client": web.ADDRESS_AND_PORT,
    "path": web.PATH_ONLY,
    "duration": events.SECONDS,
}
_START = r"(?P<time>\S+) \S+ (?P<client>\S+) \S+ \S+ (?P<duration>\S+) \S+ (?P<status>\d+) \S+ \d+ "
_REQUEST = r'(?P<size>\d+) "(?P<method>\w+) https?://[^/]+(?P<path>\S+) [^"]+"'
_TEMPLATE = (
    "{time} prod-lb {client} {server}:80 0.000021 {duration} 0.000018 {status} 200 0 {size} "
)
_NOTE = (
    "The time taken is the second of the three timers. Of the two statuses, the first is the one "
    "sent to the client."
)
_HTTPS = Layout(
    _TEMPLATE + '"{method} https://{site}:443{path} HTTP/1.1" "{agent}" AES128-SHA256 TLSv1.2',
    re.compile(_START + _REQUEST + r' "(?P<agent>[^"]*)" \S+ \S+'),
    _NOTATIONS,
    note=_NOTE,
)
_EARLY = Layout(
    _TEMPLATE + '"{method} http://{site}:80{path} HTTP/1.1"',
    re.compile(_START + _REQUEST),
    _NOTATIONS,
    note=_NOTE,
)

FORMAT = Format(
    "aws_elb",
    "AWS Classic Load Balancer log",
    ACCESS,
    (
        Source("clinic-elb", "validation", "patient visit referral doctor", _HTTPS),
        Source("auction-elb", "train", "lot bid seller invoice", _EARLY),
    ),
    (TRAILING_FIELD, web.BACKSLASHED_QUOTES),
)
