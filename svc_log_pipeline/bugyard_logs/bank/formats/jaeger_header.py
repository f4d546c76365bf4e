"""Span logs that carry Jaeger's `uber-trace-id`: `trace:span:parent:flags`."""

import re

from bugyard_logs.bank.model import Drift, Format, Layout, Notation, Source
from bugyard_logs.bank.notations import times
from bugyard_logs.bank.notations.ids import sampled_flag, span_id
from bugyard_logs.bank.syntaxes import JSON, LOGFMT
from bugyard_logs.tasks import TRACES


def jaeger_parts(header: str) -> dict[str, str]:
    trace, span, parent, flags = header.split(":")
    return {"trace_id": trace, "span_id": span, "parent_id": parent, "sampled": flags}


def jaeger_parent(text: str) -> str | None:
    return None if text == "0" else span_id(text)


def decode_colons(line: str) -> str:
    return line.replace("%3A", ":")


_HEADER = "{trace_id}:{span_id}:{parent_id}:{sampled}"
_PARTS = {
    "parent_id": Notation(lambda id_: id_ or "0", jaeger_parent),
    "sampled": Notation(int, sampled_flag),
}
_NOTE = "An uber-trace-id is trace:span:parent:flags; parent 0 means none, and flag 1 sampled."
_AS_LOGFMT = Layout(
    {"uber-trace-id": _HEADER, "start": "{time}", "operation": "{operation}", "us": "{elapsed}"},
    LOGFMT,
    _PARTS,
    jaeger_parts,
    _NOTE,
)
_AS_JSON = Layout(
    {"ts": "{time}", "uber-trace-id": _HEADER, "op": "{operation}", "caller": "{service}"},
    JSON,
    _PARTS | {"time": times.EPOCH_SECONDS},
    jaeger_parts,
    _NOTE,
)
_URL_ENCODED = Drift(
    "percent_encoding",
    "encoded_header",
    "header",
    "A percent-encoded header counts like the plain one.",
    edit=lambda line, _: re.sub(r"\w{16,}:\w+:\w+:", lambda it: it[0].replace(":", "%3A"), line),
    undo=decode_colons,
    depth=-1,
)

FORMAT = Format(
    "jaeger_header",
    "spans with Jaeger's uber-trace-id",
    TRACES,
    (
        Source("dispatch-spans", "train", "driver pickup surge shift", _AS_LOGFMT),
        Source("pharmacy-spans", "test", "prescription refill dose stock", _AS_JSON),
    ),
    (_URL_ENCODED,),
    newcomer=_AS_LOGFMT,
)
