"""Caddy's structured access log, with its headers filtered out."""

from bugyard_logs.bank.model import Format, Layout, Source
from bugyard_logs.bank.notations import events, times, web
from bugyard_logs.bank.syntaxes import JSON
from bugyard_logs.tasks import ACCESS

_LAYOUT = Layout(
    {
        "level": "info",
        "ts": "{time}",
        "logger": "http.log.access",
        "msg": "handled request",
        "request/remote_ip": "{client}",
        "request/method": "{method}",
        "request/uri": "{path}",
        "duration": "{duration}",
        "size": "{size}",
        "status": "{status}",
    },
    JSON,
    {"time": times.EPOCH_SECONDS, "client": web.CHECKED_ADDRESS, "duration": events.FLOAT_SECONDS},
)

FORMAT = Format(
    "caddy_json",
    "Caddy JSON access log",
    ACCESS,
    (Source("wiki-front", "train", "page revision draft label", _LAYOUT),),
)
