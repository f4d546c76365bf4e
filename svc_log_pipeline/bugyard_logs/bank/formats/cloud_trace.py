"""Span logs that carry Google's `X-Cloud-Trace-Context`: `trace/span;o=1`, the span in decimal."""

from bugyard_logs.bank.model import Format, Layout, Source
from bugyard_logs.bank.notations import ids
from bugyard_logs.bank.syntaxes import JSON, LOGFMT
from bugyard_logs.tasks import TRACES


def cloud_trace_parts(header: str) -> dict[str, str]:
    trace, span, option = header.replace(";o=", "/").split("/")
    return {"trace_id": trace, "span_id": span, "sampled": option}


_HEADER = "{trace_id}/{span_id};o={sampled}"
_NOTE = "X-Cloud-Trace-Context is trace/span;o=sampled, with the span id in decimal."
_AS_JSON = Layout(
    {"time": "{time}", "X-Cloud-Trace-Context": _HEADER, "rpc": "{operation}", "us": "{elapsed}"},
    JSON,
    {"span_id": ids.DECIMAL_SPAN_ID},
    cloud_trace_parts,
    _NOTE,
)
_AS_LOGFMT = Layout(
    {"service": "{service}", "x-cloud-trace-context": _HEADER, "at": "{time}", "op": "{operation}"},
    LOGFMT,
    {"span_id": ids.DECIMAL_SPAN_ID},
    cloud_trace_parts,
    _NOTE,
)

FORMAT = Format(
    "cloud_trace",
    "spans with X-Cloud-Trace-Context",
    TRACES,
    (
        Source("weather-spans", "train", "station forecast radar alert", _AS_JSON),
        Source("parking-spans", "train", "bay session fine permit", _AS_LOGFMT),
    ),
)
