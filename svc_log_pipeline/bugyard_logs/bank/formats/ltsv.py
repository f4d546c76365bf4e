"""Labeled Tab-separated Values, with the labels that its specification suggests for web logs."""

from dataclasses import replace

from bugyard_logs.bank.model import Format, Keyed, Layout, Source
from bugyard_logs.bank.notations import events, times, web
from bugyard_logs.tasks import ACCESS


def split_ltsv(line: str) -> dict[str, str] | None:
    pairs = [item.partition(":") for item in line.split("\t")]
    return {label: value for label, _, value in pairs} if len(pairs) > 1 else None


_LTSV = Keyed("ltsv", lambda pairs: "\t".join(f"{k}:{v}" for k, v in pairs.items()), split_ltsv)
_LAYOUT = Layout(
    {
        "time": "{time}",
        "host": "{client}",
        "method": "{method}",
        "uri": "{path}",
        "status": "{status}",
        "size": "{size}",
        "reqtime": "{duration}",
    },
    _LTSV,
    {"time": times.CLF, "client": web.CHECKED_ADDRESS, "duration": events.SECONDS},
)
_APACHE = replace(
    _LAYOUT,
    template={
        "host": "{client}",
        "user": "{user}",
        "time": "{time}",
        "method": "{method}",
        "uri": "{path}",
        "status": "{status}",
        "reqtime_microsec": "{duration}",
    },
    notations={**_LAYOUT.notations, "duration": events.MICROS},
)

FORMAT = Format(
    "ltsv",
    "LTSV access log",
    ACCESS,
    (
        Source("manga-reader", "train", "chapter volume bookmark genre", _LAYOUT),
        Source("railpass-web", "train", "station seat timetable coach", _APACHE),
    ),
)
