"""Who may use the gateway."""

import re
import secrets
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send

from bugyard_gateway.settings import GatewaySettings
from bugyard_gateway.wire import ForbiddenError, UnauthorizedError
from bugyard_shared.serving import error_response

OPEN_PATHS = frozenset({"/", "/health", "/ready", "/docs", "/openapi.json", "/web"})
MAY_VIEW_HEADER = "x-bugyard-may-view"
"""Tells the web UI, whose own calls come from loopback, that its visitor passes `allow_viewing`."""


class RequireToken:
    """Middleware that refuses a request or WebSocket without the bearer token."""

    def __init__(self, app: ASGIApp, token: str) -> None:
        self.app = app
        self._token = token.strip().encode()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or _is_open(scope["path"]) or self._has_token(scope):
            return await self.app(scope, receive, send)
        refusal = error_response(
            UnauthorizedError("Send the server's BUGYARD_TOKEN as 'Authorization: Bearer <token>'.")
        )
        refusal.headers["WWW-Authenticate"] = "Bearer"
        await refusal(scope, receive, send)

    def _has_token(self, scope: Scope) -> bool:
        scheme, _, given = Headers(scope=scope).get("authorization", "").partition(" ")
        matches = secrets.compare_digest(given.strip().encode("latin-1"), self._token)
        return matches and scheme.lower() == "bearer"


class RefuseForeignPages:
    """Middleware that refuses what a page of another site makes a browser send."""

    def __init__(self, app: ASGIApp, settings: GatewaySettings) -> None:
        self.app = app
        self._settings = settings

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or self._is_welcome(Headers(scope=scope)):
            return await self.app(scope, receive, send)
        reason = "Pages of that origin may not call this server. See BUGYARD_ALLOWED_ORIGINS."
        await error_response(ForbiddenError(reason))(scope, receive, send)

    def _is_welcome(self, headers: Headers) -> bool:
        origin, host = headers.get("origin"), headers.get("host", "")
        if origin is None or origin.lower() in self._settings.allowed_origins:
            return True
        is_ours = origin.lower().partition("://")[2] == host.lower()
        return is_ours and not _is_rebound(host, self._settings)


def _is_rebound(host: str, settings: GatewaySettings) -> bool:
    """Whether a server that only its address protects is called by a stranger's name for it."""
    names = [urlsplit(origin).hostname for origin in settings.allowed_origins]
    name = re.sub(r":\d*$", "", host.lower()).strip("[]")
    is_known = is_loopback(name) or name in names
    return is_loopback(settings.host) and not (settings.token or is_known)


def _is_open(path: str) -> bool:
    """The web UI is open as it holds no token: it calls the API with its visitor's."""
    return path in OPEN_PATHS or path.startswith("/web/")


def address_of(connection: HTTPConnection) -> str:
    return connection.client.host if connection.client else "unknown"


def allow_viewing(connection: HTTPConnection, settings: GatewaySettings) -> None:
    """Stored episodes hold other people's work: raise unless this client may see them."""
    private = is_loopback(settings.host) and is_loopback(address_of(connection))
    if not (settings.token or private):
        raise ForbiddenError(
            "Stored episodes are shown only on a loopback server, or with BUGYARD_TOKEN set."
        )
    if _is_rebound(connection.headers.get("host", "localhost"), settings):
        raise ForbiddenError(
            "Stored episodes are not shown under that host name. See BUGYARD_ALLOWED_ORIGINS."
        )


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
