"""OpenTelemetry spans in OTLP's JSON encoding: ids in hex, and 64-bit numbers as strings."""

from bugyard_logs.bank.model import Format, Layout, Source
from bugyard_logs.bank.notations import times
from bugyard_logs.bank.syntaxes import JSON
from bugyard_logs.tasks import TRACES

_IDS = {"traceId": "{trace_id}", "spanId": "{span_id}", "parentSpanId": "{parent_id}"}
_TIMING = {"startTimeUnixNano": "{time}", "endTimeUnixNano": "{finish}"}
_NOTE = "The time is the span's start."
_SERVER = Layout(
    {**_IDS, "name": "{operation}", "kind": 2, **_TIMING},
    JSON,
    {"time": times.EPOCH_NANOS_TEXT},
    note=_NOTE,
)
_FLAGGED = Layout(
    {**_IDS, "flags": "{sampled}", **_TIMING, "name": "{operation}", "status/code": 1},
    JSON,
    {"time": times.EPOCH_NANOS_TEXT},
    note=_NOTE,
)

FORMAT = Format(
    "otlp_json",
    "OTLP span JSON",
    TRACES,
    (
        Source("insurer-spans", "train", "quote damage garage excess", _SERVER),
        Source("tutoring-spans", "train", "lesson tutor quiz grade", _FLAGGED),
    ),
)
