"""Span logs that carry AWS X-Ray's header: `Root=1-time-unique;Parent=span;Sampled=1`."""

from bugyard_logs.bank.model import Format, Layout, Notation, Source
from bugyard_logs.bank.notations.ids import trace_id
from bugyard_logs.bank.syntaxes import JSON
from bugyard_logs.tasks import TRACES


def xray_parts(header: str) -> dict[str, str]:
    parts = dict(part.split("=") for part in header.split(";"))
    return {"trace_id": parts["Root"], "span_id": parts["Parent"], "sampled": parts["Sampled"]}


def xray_trace_id(root: str) -> str:
    return trace_id(root[2:].replace("-", ""))


_LAYOUT = Layout(
    {
        "timestamp": "{time}",
        "X-Amzn-Trace-Id": "Root={trace_id};Parent={span_id};Sampled={sampled}",
        "handler": "{operation}",
        "function": "{service}",
    },
    JSON,
    {"trace_id": Notation(lambda id_: f"1-{id_[:8]}-{id_[8:]}", xray_trace_id)},
    xray_parts,
    "In an X-Ray header, Root without its version and dashes is the trace id, and Parent is the "
    "span's own id.",
)

FORMAT = Format(
    "aws_xray",
    "spans with an AWS X-Ray header",
    TRACES,
    (Source("photos-spans", "validation", "upload thumbnail album face", _LAYOUT),),
    newcomer=_LAYOUT,
)
