"""The Graylog Extended Log Format, 1.1. Its own fields start with an underscore."""

from typing import Any

from bugyard_logs.bank.model import Format, Layout, Notation, Source
from bugyard_logs.bank.notations import times
from bugyard_logs.bank.notations.events import SEVERITIES, SEVERITY_NOTE, SEVERITY_OF
from bugyard_logs.bank.syntaxes import JSON
from bugyard_logs.tasks import APP


def severity_level(value: Any) -> str:
    return SEVERITIES[int(value)]


_LAYOUT = Layout(
    {
        "version": "1.1",
        "host": "{host}",
        "short_message": "{message}",
        "timestamp": "{time}",
        "level": "{level}",
        "_logger": "{logger}",
    },
    JSON,
    {
        "time": times.EPOCH_SECONDS,
        "level": Notation(SEVERITY_OF.get, severity_level, note=f"in GELF {SEVERITY_NOTE}"),
    },
)

FORMAT = Format(
    "gelf",
    "GELF",
    APP,
    (Source("kiosk-fleet", "validation", "receipt printer till shift", _LAYOUT),),
    newcomer=_LAYOUT,
)
