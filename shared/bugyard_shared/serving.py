"""What every Bugyard server does alike: listening, logging, request ids and error replies."""

import asyncio
import gc
import json
import logging
import re
import resource
import secrets
import socket
import sys
import time
from contextlib import suppress
from contextvars import ContextVar
from datetime import UTC, datetime
from functools import partial

import uvicorn
from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from bugyard_shared.abandonment import unless_abandoned
from bugyard_shared.contract import MAX_SCORE_BODY_BYTES, REQUEST_ID_HEADER
from bugyard_shared.errors import BadInputError, BugyardError, UnavailableError
from bugyard_shared.patience import WAITED_HEADER, waited_s
from bugyard_shared.settings import ServerSettings
from bugyard_shared.text import encodable

log = logging.getLogger("bugyard.http")
request_id: ContextVar[str] = ContextVar("request_id", default="")
_VANISHED_AFTER_S = 120
_PLAIN_ID = re.compile(r"[\w.-]{1,64}", re.ASCII)


def new_request_id() -> str:
    return secrets.token_hex(8)


def as_reportable(error: Exception) -> BugyardError:
    """The error to show a client. One that we did not foresee is logged, and is our failure."""
    if isinstance(error, BugyardError):
        return error
    log.error("Unexpected failure", exc_info=error)
    return UnavailableError(f"Bugyard failed on request {request_id.get()}. It is safe to retry.")


def message_of(error: Exception) -> str:
    """The error's text, safe to encode even if it quotes a lone surrogate."""
    return encodable(str(error))


def error_response(error: BugyardError) -> Response:
    headers = {"Retry-After": "1"} if isinstance(error, UnavailableError) else None
    return JSONResponse({"detail": message_of(error)}, error.status, headers)


class RequestScope:
    """Middleware that gives each HTTP request an id and a log line, and answers its errors."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        headers = Headers(scope=scope)
        given, waited_ms = headers.get(REQUEST_ID_HEADER, ""), headers.get(WAITED_HEADER, "")
        waited_s.set(int(waited_ms[:9]) / 1000 if waited_ms.isdecimal() else None)
        request_id.set(given if _PLAIN_ID.fullmatch(given) else new_request_id())
        started, status = time.perf_counter(), 0

        async def send_with_id(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                header = (REQUEST_ID_HEADER.encode(), request_id.get().encode())
                message["headers"] = [*message.get("headers", ()), header]
            await send(message)

        try:
            # A step that has begun is stored, so that its retry finds it. A batch stores nothing.
            app = partial(unless_abandoned, self.app) if scope["path"] == "/score" else self.app
            await app(scope, receive, send_with_id)
        except ClientDisconnect:
            return
        except asyncio.CancelledError:
            # The drain ran out of time, and uvicorn would answer with a bare 500.
            if not status:
                stopping = UnavailableError("The server is stopping. It is safe to retry.")
                await error_response(stopping)(scope, receive, send_with_id)
            raise
        except Exception as error:
            if status:
                raise
            await error_response(as_reportable(error))(scope, receive, send_with_id)
        _log_request(scope, status, time.perf_counter() - started)


def _log_request(scope: Scope, status: int, seconds: float) -> None:
    is_poll = scope["path"].startswith(("/ready", "/web"))  # These answer 503 while starting.
    level = logging.WARNING if status >= 500 and not is_poll else logging.DEBUG
    if log.isEnabledFor(level):
        details = {"path": scope["path"], "status": status, "ms": round(seconds * 1000, 1)}
        log.log(level, "Request", extra={"details": details})


class JsonLogFormatter(logging.Formatter):
    """One JSON object per line. Pass more fields as `extra={"details": {…}}`."""

    def __init__(self, server: str) -> None:
        super().__init__()
        self._server = server

    def format(self, record: logging.LogRecord) -> str:
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "server": self._server,
            "message": record.getMessage(),
            "request_id": request_id.get(),
            "traceback": record.exc_info and self.formatException(record.exc_info),
            **getattr(record, "details", {}),
        }
        return json.dumps({key: value for key, value in entry.items() if value}, default=str)


def listen(host: str, port: int) -> socket.socket:
    """A listening socket, or an error that says which setting to change."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=4096)
    except OSError as error:
        reason = str(error.strerror).partition(" (while")[0]
        raise BadInputError(
            f"Cannot listen on {host}:{port}: {reason}. Choose another with --host or --port."
        ) from error
    # Connections inherit these, so the kernel drops a peer that has vanished without closing.
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
    if sys.platform == "linux":
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_KEEPIDLE, _VANISHED_AFTER_S // 2)
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _VANISHED_AFTER_S * 1000)
    return listener


def run_server(
    name: str,
    app: ASGIApp,
    settings: ServerSettings,
    listener: socket.socket,
    *others: socket.socket,
) -> None:
    """Serve until SIGINT or SIGTERM, and then let requests in flight finish."""
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLogFormatter(name))
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    for package in ("bugyard", "bugyard_gateway", "bugyard_shared"):
        logging.getLogger(package).setLevel(settings.log_level.upper())
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    if most_files != resource.RLIM_INFINITY:
        resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    startup = _Startup(app)
    config = uvicorn.Config(
        startup,
        lifespan="on",
        log_config=None,
        access_log=False,
        server_header=False,
        proxy_headers=False,
        backlog=4096,
        timeout_keep_alive=75,
        timeout_graceful_shutdown=round(settings.drain_timeout_s),
        ws="websockets-sansio",
        ws_max_size=MAX_SCORE_BODY_BYTES,
        ws_per_message_deflate=False,
        # A trainer's event loop may be blocked for minutes while its model generates.
        ws_ping_timeout=None,
    )
    gc.freeze()
    try:
        _DrainingServer(config, app).run([listener, *others])
    finally:
        if startup.failure:
            raise startup.failure


class _DrainingServer(uvicorn.Server):
    """uvicorn cuts WebSockets off at once, so the app's `state.drain()` answers them first."""

    def __init__(self, config: uvicorn.Config, app: ASGIApp) -> None:
        super().__init__(config)
        self._state = getattr(app, "state", None)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        if drain := getattr(self._state, "drain", None):
            for server in self.servers:
                server.close()
            with suppress(TimeoutError):
                await asyncio.wait_for(drain(), self.config.timeout_graceful_shutdown)
        await super().shutdown(sockets)


class _Startup:
    """Keeps a foreseen failure to start, so that it is reported as one line, not a traceback."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self.failure: BugyardError | None = None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def keep_failure(message: Message) -> None:
            error = sys.exception()
            if message["type"] == "lifespan.startup.failed" and isinstance(error, BugyardError):
                self.failure = error
                logging.disable()
            await send(message)

        await self.app(scope, receive, keep_failure if scope["type"] == "lifespan" else send)
