"""Span logs that carry Datadog's headers: 64-bit ids in decimal, and a sampling priority."""

from typing import Any

from bugyard_logs.bank.model import Format, Layout, Notation, Source
from bugyard_logs.bank.notations import events, ids, times
from bugyard_logs.bank.notations.ids import trace_id
from bugyard_logs.bank.syntaxes import JSON, LOGFMT
from bugyard_logs.tasks import TRACES


def decimal_trace_id(value: Any) -> str:
    return trace_id(f"{int(value):032x}")


def user_decision(priority: Any) -> bool:
    return int(priority) > 0


_REJECTED = Notation(
    lambda _: -1,
    user_decision,
    lambda _, __: False,
    "true for a priority above 0",
    kind="new_flag",
    name="user_reject",
    shape="-1",
)
_NOTATIONS = {
    "trace_id": Notation(
        lambda id_: int(id_, 16), decimal_trace_id, lambda _, scene: scene.hex(16).zfill(32)
    ),
    "span_id": ids.DECIMAL_SPAN_ID,
    "sampled": Notation(int, ids.is_set, drifts=(_REJECTED,)),
}
_NOTE = "Datadog writes its ids in decimal; in hex they are padded with zeros on the left."
_AGENT_SPAN = Layout(
    {
        "trace_id": "{trace_id}",
        "span_id": "{span_id}",
        "resource": "{operation}",
        "service": "{service}",
        "start": "{time}",
        "duration": "{elapsed}",
    },
    JSON,
    _NOTATIONS | {"time": times.EPOCH_NANOS, "elapsed": events.SPAN_NANOS},
    note=_NOTE,
)
_HEADERS = Layout(
    {
        "time": "{time}",
        "x-datadog-trace-id": "{trace_id}",
        "x-datadog-parent-id": "{span_id}",
        "x-datadog-sampling-priority": "{sampled}",
        "resource": "{operation}",
    },
    LOGFMT,
    _NOTATIONS,
    note=f"{_NOTE} x-datadog-parent-id is the span's own id.",
)

FORMAT = Format(
    "datadog",
    "Datadog spans",
    TRACES,
    (
        Source("recruiting-spans", "test", "candidate interview vacancy offer", _AGENT_SPAN),
        Source("florist-spans", "train", "bouquet delivery stem card", _HEADERS),
    ),
)
