"""Jaeger's span JSON, as its query API and its Elasticsearch storage hold it."""

from bugyard_logs.bank.model import Format, Layout, Source
from bugyard_logs.bank.notations import times
from bugyard_logs.bank.syntaxes import JSON
from bugyard_logs.tasks import TRACES

_IDS = {"traceID": "{trace_id}", "spanID": "{span_id}"}
_TIMING = {"operationName": "{operation}", "startTime": "{time}", "duration": "{elapsed}"}
_STORED = Layout(
    {**_IDS, "flags": "{sampled}", **_TIMING, "process/serviceName": "{service}"},
    JSON,
    {"time": times.EPOCH_MICROS},
)
_QUERIED = Layout(
    {**_IDS, "parentSpanID": "{parent_id}", **_TIMING, "processID": "p1", "warnings": None},
    JSON,
    {"time": times.EPOCH_MICROS},
)

FORMAT = Format(
    "jaeger_json",
    "Jaeger span JSON",
    TRACES,
    (
        Source("search-spans", "train", "document facet synonym shard", _STORED),
        Source("fitness-spans", "validation", "workout goal coach streak", _QUERIED),
    ),
)
