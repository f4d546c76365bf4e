"""The parts of a record: how each is drawn, usually written, and asked for in the output."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from bugyard_logs.bank.model import Notation
from bugyard_logs.bank.notations import events, ids, times, web
from bugyard_logs.bank.scene import Scene


@dataclass(frozen=True)
class Output:
    """One way in which a role is asked for. `finish` is parser code; `expect` gives the truth."""

    keys: str
    spec: str
    finish: Callable[[Any], Any] | None = None
    expect: Callable[[Any], Any] | None = None


@dataclass(frozen=True)
class Role:
    """A role without outputs only fills the line. `aliases` are keys that it may move to."""

    draw: Callable[[Scene], Any]
    usual: Notation = Notation()  # noqa: RUF009 - it is frozen
    outputs: tuple[Output, ...] = ()
    aliases: str = ""


def _role(
    draw: Callable[[Scene], Any], usual: Notation, keys: str, spec: str, aliases: str = ""
) -> Role:
    return Role(draw, usual, (Output(keys, spec),), aliases)


def _one_of(*values: object) -> Callable[[Scene], Any]:
    return lambda scene: scene.pick(values)


_TEXT, _WHOLE = Notation(), Notation(read=int)
_TIMES = (
    Output(
        "timestamp time ts",
        'str, the time in UTC as "2025-01-31T08:05:09Z", any fraction of a second dropped',
        times.utc_seconds,
        lambda ms: times.iso(ms)[:19] + "Z",
    ),
    Output(
        "timestamp time logged_at",
        'str, the time in UTC as "2025-01-31T08:05:09.250Z" (.000 if the line has no fraction)',
        times.utc_millis,
        lambda ms: times.iso(ms) + "Z",
    ),
    Output("epoch_ms time_ms", "int, the time in milliseconds since 1970 UTC", times.epoch_millis),
)
_AGENTS = (
    *("curl/8.5.0", "okhttp/4.12.0", "python-requests/2.32.3", "Go-http-client/2.0"),
    *("Mozilla/5.0 (X11; Linux x86_64)", "Mozilla/5.0 (compatible; bingbot/2.0)", None),
)

ROLES: dict[str, Role] = {
    "time": Role(lambda s: s.now, times.ISO_UTC, _TIMES, "@timestamp eventTime event/created"),
    "client": _role(
        Scene.address,
        web.ADDRESS,
        "client_ip ip remote_addr",
        "str, the client's address",
        "src_ip peer source/ip",
    ),
    "user": _role(
        _one_of(None, None, "amara", "jlee", "svc_batch", "t.novak"),
        web.USER,
        "user remote_user",
        'str, the authenticated user; None for "-"',
    ),
    "method": _role(
        _one_of("GET", "GET", "GET", "POST", "PUT", "DELETE", "HEAD"),
        _TEXT,
        "method verb",
        "str, the HTTP method",
        "http_method",
    ),
    "path": _role(Scene.path, web.PATH, "path url_path", "str, the path asked for", "target"),
    "status": _role(
        _one_of(200, 200, 200, 201, 301, 400, 403, 404, 429, 500, 502, 503),
        web.STATUS,
        "status status_code",
        "int, the HTTP status sent to the client",
        "code http/status_code",
    ),
    "size": _role(
        lambda s: s.skewed(900_000),
        web.SIZE,
        "bytes size bytes_sent",
        "int, the bytes sent",
        "resp_bytes",
    ),
    "referer": _role(
        lambda s: f"https://example.com/{s.pick(s.plurals)}" if s.random() < 0.5 else None,
        web.DASHED,
        "referer referrer",
        'str, the referring page; None for "-"',
    ),
    "agent": _role(
        _one_of(*_AGENTS), web.DASHED, "user_agent agent", 'str, the user agent; None for "-"'
    ),
    "backend": _role(
        lambda s: f"{s.pick(s.nouns)}_pool", _TEXT, "backend upstream", "str, the backend's name"
    ),
    "duration": _role(
        lambda s: s.skewed(9000),
        events.MILLIS,
        "duration_ms latency_ms",
        "int, the total time taken, rounded to the nearest millisecond",
    ),
    "level": _role(
        _one_of("debug", "info", "info", "info", "warning", "error"),
        events.LOWER_LEVEL,
        "level severity",
        'str, one of "debug", "info", "warning" and "error"',
        "lvl severity log/level",
    ),
    "logger": _role(
        lambda s: f"{s.package}.{s.pick(s.nouns)}",
        events.LOGGER,
        "logger component",
        "str, the name of the logger or program",
        "scope category origin/name",
    ),
    "host": _role(
        lambda s: f"{s.package}-{s.number(1, 24):02}",
        events.HOST,
        "host hostname",
        "str, the machine's name",
        "node machine/name",
    ),
    "pid": _role(
        lambda s: s.number(100, 65_000), _WHOLE, "pid process_id", "int, the process id", "proc"
    ),
    "thread": _role(
        lambda s: s.pick(("main", "pool-2-thread-1", "http-nio-exec-7", "scheduler-3")),
        _TEXT,
        "thread",
        "str, the thread's name",
    ),
    "message": _role(
        Scene.message, _TEXT, "message msg", "str, the whole text, punctuation and all", "text body"
    ),
    "trace_id": _role(
        lambda s: s.hex(32),
        ids.TRACE_ID,
        "trace_id",
        "str, 32 lower-case hex digits",
        "tid trace/id",
    ),
    "span_id": _role(
        lambda s: s.hex(16), ids.SPAN_ID, "span_id", "str, 16 lower-case hex digits", "sid"
    ),
    "parent_id": _role(
        lambda s: s.hex(16) if s.random() < 0.75 else None,
        ids.PARENT_ID,
        "parent_id parent_span_id",
        "str, 16 lower-case hex digits; None if the span has no parent",
    ),
    "sampled": _role(_one_of(True, True, False), ids.BIT, "sampled", "bool, the sampling decision"),
    "operation": _role(
        Scene.operation, _TEXT, "operation name", "str, the span's name", "resource span_name"
    ),
    "service": _role(
        lambda s: f"{s.pick(s.nouns)}-svc", _TEXT, "service", "str, the service's name", "app"
    ),
    "elapsed": _role(
        lambda s: 40 + s.skewed(3_000_000),
        events.SPAN_MICROS,
        "duration_us",
        "int, the span's duration, rounded to the nearest microsecond",
    ),
    "protocol": Role(_one_of("HTTP/1.1", "HTTP/1.1", "HTTP/2.0", "HTTP/1.0")),
    "port": Role(lambda s: s.number(32_768, 60_999)),
    "count": Role(lambda s: s.number(10, 480)),
    "token": Role(lambda s: s.hex(16)),
    "finish": Role(lambda s: f"{s.now + s.skewed(900)}000000"),
    "server": Role(lambda s: f"10.0.{s.number(0, 9)}.{s.number(2, 250)}"),
    "site": Role(lambda s: f"{s.package}.example.com"),
}
