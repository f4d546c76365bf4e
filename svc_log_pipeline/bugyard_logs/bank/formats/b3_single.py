"""Span logs that carry the single B3 header: `trace-span-sampling[-parent]`."""

from bugyard_logs.bank.model import Format, Layout, Notation, Source
from bugyard_logs.bank.notations import ids, times
from bugyard_logs.bank.syntaxes import JSON, LOGFMT
from bugyard_logs.tasks import TRACES


def b3_parts(header: str) -> dict[str, str]:
    trace, span, sampling, *parent = header.split("-")
    return {"trace_id": trace, "span_id": span, "sampled": sampling, "parent_id": "".join(parent)}


def debug_sampling(state: str) -> bool:
    return state == "d"


_DEBUG = Notation(
    lambda _: "d",
    debug_sampling,
    lambda _, __: True,
    'the debug state "d" counts as sampled',
    kind="new_flag",
    name="debug_state",
    shape="d",
)
_HEADER = "{trace_id}-{span_id}-{sampled}{parent_id}"
_PARTS = {
    "sampled": Notation(int, ids.is_set, drifts=(_DEBUG,)),
    "parent_id": Notation(lambda id_: f"-{id_}" if id_ else "", ids.parent_id),
}
_NOTE = "A b3 header is trace-span-sampled, with -parent after it if the span has one."
_AS_LOGFMT = Layout(
    {"time": "{time}", "b3": _HEADER, "name": "{operation}", "service": "{service}"},
    LOGFMT,
    _PARTS,
    b3_parts,
    _NOTE,
)
_AS_JSON = Layout(
    {"headers/b3": _HEADER, "endpoint": "{operation}", "micros": "{elapsed}", "ts": "{time}"},
    JSON,
    _PARTS | {"time": times.EPOCH_MICROS},
    b3_parts,
    _NOTE,
)

FORMAT = Format(
    "b3_single",
    "spans with a single B3 header",
    TRACES,
    (
        Source("courier-spans", "train", "parcel locker scan label", _AS_LOGFMT),
        Source("lending-spans", "validation", "loan offer borrower rating", _AS_JSON),
    ),
    newcomer=_AS_LOGFMT,
)
