"""One JSON object per line, with the keys that pino, zap and the Logstash encoder write."""

from bugyard_logs.bank.model import Format, Layout, Source
from bugyard_logs.bank.notations import events, times
from bugyard_logs.bank.syntaxes import JSON
from bugyard_logs.tasks import APP

_PINO = Layout(
    {
        "level": "{level}",
        "time": "{time}",
        "pid": "{pid}",
        "hostname": "{host}",
        "responseTime": "{duration}",
        "msg": "{message}",
    },
    JSON,
    {"level": events.NUMBERED_LEVEL, "time": times.EPOCH_MILLIS},
)
_ZAP = Layout(
    {
        "level": "{level}",
        "ts": "{time}",
        "logger": "{logger}",
        "caller": "main.go:{count}",
        "msg": "{message}",
        "took": "{duration}",
    },
    JSON,
    {"time": times.EPOCH_SECONDS, "duration": events.FLOAT_SECONDS},
)
_LOGSTASH = Layout(
    {
        "@timestamp": "{time}",
        "@version": "1",
        "message": "{message}",
        "logger_name": "{logger}",
        "thread_name": "{thread}",
        "level": "{level}",
    },
    JSON,
    {"level": events.UPPER_LEVEL},
)
_SLOG = Layout(
    {
        "time": "{time}",
        "level": "{level}",
        "msg": "{message}",
        "logger": "{logger}",
        "pid": "{pid}",
    },
    JSON,
    {"level": events.UPPER_LEVEL},
)

FORMAT = Format(
    "json_lines",
    "JSON lines",
    APP,
    (
        Source("chat-api", "train", "channel mention reaction invite", _PINO),
        Source("ledger-core", "test", "posting journal balance period", _ZAP),
        Source("warehouse-app", "train", "pallet bin shipment carrier", _LOGSTASH),
    ),
    newcomer=_SLOG,
)
