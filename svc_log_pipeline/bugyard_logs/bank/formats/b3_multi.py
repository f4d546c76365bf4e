"""Span logs that carry the `X-B3-*` headers. A root span has no parent header."""

from bugyard_logs.bank.model import Format, Layout, Notation, Source
from bugyard_logs.bank.notations import ids, times
from bugyard_logs.bank.syntaxes import JSON, LOGFMT
from bugyard_logs.tasks import TRACES


def true_or_false(text: str) -> bool:
    return text == "true"


_WORDS = Notation(
    lambda on: str(on).lower(),
    true_or_false,
    kind="new_flag",
    name="sampled_words",
    shape="true|false",
)
_SAMPLED = {"sampled": Notation(lambda on: str(int(on)), ids.is_set, drifts=(_WORDS,))}
_HEADERS = {
    "X-B3-TraceId": "{trace_id}",
    "X-B3-SpanId": "{span_id}",
    "X-B3-ParentSpanId": "{parent_id}",
    "X-B3-Sampled": "{sampled}",
}
_AS_JSON = Layout({**_HEADERS, "request": "{operation}", "time": "{time}"}, JSON, _SAMPLED)
_AS_LOGFMT = Layout(
    {
        "t": "{time}",
        **{name.lower(): role for name, role in _HEADERS.items()},
        "call": "{operation}",
        "us": "{elapsed}",
    },
    LOGFMT,
    _SAMPLED | {"time": times.EPOCH_MILLIS},
)

FORMAT = Format(
    "b3_multi",
    "spans with X-B3 headers",
    TRACES,
    (
        Source("telecom-spans", "train", "subscriber bundle topup sim", _AS_JSON),
        Source("cinema-spans", "test", "screening seat trailer snack", _AS_LOGFMT),
    ),
)
