"""Zipkin's v2 span JSON. Times and durations are in microseconds."""

from bugyard_logs.bank.model import Format, Layout, Source
from bugyard_logs.bank.notations import times
from bugyard_logs.bank.syntaxes import JSON
from bugyard_logs.tasks import TRACES

_IDS = {"traceId": "{trace_id}", "parentId": "{parent_id}", "id": "{span_id}"}
_TIMING = {"timestamp": "{time}", "duration": "{elapsed}"}
_SERVER = Layout(
    {
        **_IDS,
        "kind": "SERVER",
        "name": "{operation}",
        **_TIMING,
        "localEndpoint/serviceName": "{service}",
    },
    JSON,
    {"time": times.EPOCH_MICROS},
    note="A Zipkin span without a parent has no parentId.",
)
_LOCAL = Layout(
    {**_IDS, **_TIMING, "name": "{operation}", "tags/attempt": "{count}0"},
    JSON,
    {"time": times.EPOCH_MICROS},
)

FORMAT = Format(
    "zipkin_json",
    "Zipkin v2 span JSON",
    TRACES,
    (
        Source("music-spans", "train", "track playlist album artist", _SERVER),
        Source("energy-spans", "test", "meter tariff outage reading", _LOCAL),
    ),
    newcomer=_SERVER,
)
