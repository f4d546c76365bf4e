"""Span logs that carry a W3C Trace Context header: `version-traceid-parentid-flags`."""

import re

from bugyard_logs.bank.model import Drift, Format, Layout, Notation, Source
from bugyard_logs.bank.notations import events, ids, times
from bugyard_logs.bank.syntaxes import JSON, LOGFMT
from bugyard_logs.tasks import TRACES


def traceparent_parts(header: str) -> dict[str, str]:
    _, trace, span, flags = header.split("-")
    return {"trace_id": trace, "span_id": span, "sampled": flags}


def to_version_00(line: str) -> str:
    return re.sub(r"\b01(-\w+-\w+-\w\w)-\w+", r"00\1", line)


def hex_flags(flags: str) -> bool:
    return flags == "01"


_HEADER = "00-{trace_id}-{span_id}-{sampled}"
_RANDOM_FLAG = Notation(
    lambda _: "03",
    ids.sampled_flag,
    lambda _, __: True,
    "only the lowest bit of the flags counts",
    kind="new_flag",
    name="random_flag",
    shape="0[23]",
)
_FLAGS = {"sampled": Notation(lambda on: f"{on:02x}", hex_flags, drifts=(_RANDOM_FLAG,))}
_NOTE = "In a traceparent, the part after the trace id is the span's own id."
_AS_LOGFMT = Layout(
    {"ts": "{time}", "traceparent": _HEADER, "op": "{operation}", "dur_us": "{elapsed}"},
    LOGFMT,
    _FLAGS,
    traceparent_parts,
    _NOTE,
)
_AS_JSON = Layout(
    {"traceparent": _HEADER, "start": "{time}", "span": "{operation}", "svc": "{service}"},
    JSON,
    _FLAGS | {"time": times.EPOCH_MILLIS},
    traceparent_parts,
    _NOTE,
)
_WITH_STATE = Layout(
    {
        "traceparent": _HEADER,
        "tracestate": "edge=t{count}",
        "route": "{operation}",
        "at": "{time}",
        "nanos": "{elapsed}",
    },
    JSON,
    _FLAGS | {"elapsed": events.SPAN_NANOS},
    traceparent_parts,
    _NOTE,
)
_NEXT_VERSION = Drift(
    "header_version",
    "version_01",
    "header",
    "A traceparent of a later version is read like version 00, and its extra parts are ignored.",
    edit=lambda line, s: re.sub(r"\b00(-\w+-\w+-\w\w)", rf"01\g<1>-{s.hex(4)}", line),
    undo=to_version_00,
    depth=-1,
)

FORMAT = Format(
    "w3c_traceparent",
    "spans with a W3C traceparent",
    TRACES,
    (
        Source("checkout-spans", "train", "cart order payment coupon", _AS_LOGFMT),
        Source("hotel-spans", "test", "room rate reservation folio", _AS_JSON),
        Source("maps-spans", "train", "tile place marker route", _WITH_STATE),
    ),
    (_NEXT_VERSION,),
    newcomer=_AS_LOGFMT,
)
