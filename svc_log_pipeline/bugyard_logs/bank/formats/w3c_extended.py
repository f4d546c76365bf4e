"""The W3C extended log format, as IIS writes it: spaces in a value become `+`."""

import re

from bugyard_logs.bank.model import Format, Layout, Notation, Source
from bugyard_logs.bank.notations import times, web
from bugyard_logs.bank.wrappers import TRAILING_FIELD
from bugyard_logs.tasks import ACCESS


def plus_text(text: str) -> str | None:
    return None if text == "-" else text.replace("+", " ")


_NOTATIONS = {
    "time": times.spaced("%Y-%m-%d %H:%M:%S"),
    "path": web.PATH_ONLY,
    "user": web.DASHED,
    "agent": Notation(
        lambda agent: (agent or "-").replace(" ", "+"), plus_text, note='"+" stands for a space'
    ),
}
_IIS = Layout(
    "{time} {server} {method} {path} - 443 {user} {client} {agent} {referer} {status} 0 0 "
    "{duration}",
    re.compile(
        r"(?P<time>[\d-]+ [\d:]+) \S+ (?P<method>\w+) (?P<path>\S+) \S+ \d+ (?P<user>\S+) "
        r"(?P<client>[\d.]+) (?P<agent>\S+) \S+ (?P<status>\d+) \d+ \d+ (?P<duration>\S+)"
    ),
    _NOTATIONS,
    note="#Fields: date time s-ip cs-method cs-uri-stem cs-uri-query s-port cs-username c-ip "
    "cs(User-Agent) cs(Referer) sc-status sc-substatus sc-win32-status time-taken",
)
_TRIMMED = Layout(
    "{time} {client} {method} {path} {status} {size} {count} {duration}",
    re.compile(
        r"(?P<time>[\d-]+ [\d:]+) (?P<client>[\d.]+) (?P<method>\w+) (?P<path>\S+) "
        r"(?P<status>\d+) (?P<size>\S+) \d+ (?P<duration>\d+)"
    ),
    _NOTATIONS,
    note="#Fields: date time c-ip cs-method cs-uri-stem sc-status sc-bytes cs-bytes time-taken",
)

FORMAT = Format(
    "w3c_extended",
    "W3C extended log format",
    ACCESS,
    (
        Source("payroll-iis", "train", "payslip employee bonus timesheet", _IIS, "referer"),
        Source("claims-iis", "test", "claim adjuster estimate payout", _TRIMMED),
    ),
    (TRAILING_FIELD,),
)
