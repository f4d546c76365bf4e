"""logfmt, as logrus, go-kit and Go's slog write it."""

from bugyard_logs.bank.model import Format, Layout, Source
from bugyard_logs.bank.notations import events, times
from bugyard_logs.bank.syntaxes import LOGFMT
from bugyard_logs.tasks import APP

_LOGRUS = Layout(
    {
        "time": "{time}",
        "level": "{level}",
        "msg": "{message}",
        "component": "{logger}",
        "took_ms": "{duration}",
    },
    LOGFMT,
    {"time": times.ISO_SECONDS, "level": events.FULL_LOWER_LEVEL},
)
_GO_KIT = Layout(
    {
        "ts": "{time}",
        "caller": "main.go:{count}",
        "level": "{level}",
        "host": "{host}",
        "component": "{logger}",
        "msg": "{message}",
    },
    LOGFMT,
)
_SLOG = Layout(
    {
        "time": "{time}",
        "level": "{level}",
        "msg": "{message}",
        "pid": "{pid}",
        "seconds": "{duration}",
    },
    LOGFMT,
    {"level": events.UPPER_LEVEL, "duration": events.SECONDS},
)

FORMAT = Format(
    "logfmt",
    "logfmt",
    APP,
    (
        Source("registry-sync", "train", "manifest layer tag mirror", _LOGRUS),
        Source("metrics-store", "validation", "block target rule sample", _GO_KIT),
        Source("dns-updater", "train", "zone record lease resolver", _SLOG),
    ),
    newcomer=_GO_KIT,
)
