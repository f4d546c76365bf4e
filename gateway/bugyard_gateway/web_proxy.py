"""The web UI, which is another process, offered under `/web` on the gateway's own port."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import httpx
from fastapi import APIRouter, FastAPI, Request, Response
from starlette.responses import HTMLResponse, RedirectResponse, StreamingResponse
from starlette.types import Receive, Scope, Send

from bugyard_gateway.access import MAY_VIEW_HEADER, allow_viewing
from bugyard_gateway.gateway import gateway_of
from bugyard_gateway.routes.plain import read_body
from bugyard_gateway.wire import ForbiddenError
from bugyard_shared.contract import MAX_BODY_BYTES
from bugyard_shared.errors import NotFoundError, UnavailableError

TOKEN_HEADER = "x-bugyard-token"
"""The token that a visitor typed, percent-encoded. The UI calls the API with it."""
# Only a token that the page itself sends crosses. Cookies and CORS grants do not, either way.
_REQUEST_HEADERS = {
    *(b"accept", b"accept-encoding", b"content-type", b"if-modified-since", b"if-none-match"),
    *(b"origin", b"x-forwarded-host", b"x-forwarded-proto", TOKEN_HEADER.encode()),
}
_RESPONSE_HEADERS = {
    *(b"cache-control", b"content-encoding", b"content-length", b"content-security-policy"),
    *(b"content-type", b"etag", b"last-modified", b"vary", b"x-content-type-options"),
}
_NOT_PAGES = ("/web/api/", "/web/static/")
# A UI that is starting already has its socket, so it shows as a slow answer.
_PAGE_TIMEOUT = httpx.Timeout(3)
_TIMEOUT = httpx.Timeout(120, connect=5, pool=5)
_NOTICE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta http-equiv="refresh" content="{pause_s}">
<title>Bugyard</title>
<body style="font: 17px/1.6 system-ui; text-align: center; padding: 6em 1em">
<h1>{heading}</h1>
<p>This page opens it when it is up. The <a href="/docs">API</a> does not depend on it.
"""
_STARTING = _NOTICE.format(heading="Bugyard's playground is starting…", pause_s=1)
_DOWN = _NOTICE.format(heading="Bugyard's playground is not running", pause_s=10)


@asynccontextmanager
async def _connections(app: FastAPI) -> AsyncIterator[None]:
    # Loading certificates is left until a visitor comes, so that it does not slow the start.
    app.state.web_transport = None
    yield
    if app.state.web_transport:
        await app.state.web_transport.aclose()


router = APIRouter(include_in_schema=False, lifespan=_connections)


@router.api_route("/", methods=["GET", "HEAD"])
@router.api_route("/web", methods=["GET", "HEAD"])
async def home(request: Request) -> Response:
    """The address is relative, so that it holds behind any proxy. A Space's query has its theme."""
    if not gateway_of(request).settings.web_url:
        return RedirectResponse("docs")
    query = request.scope["query_string"].decode("latin-1")
    return RedirectResponse(f"web/?{query}" if query else "web/")


@router.api_route("/web/{_:path}", methods=["GET", "HEAD", "POST"])
async def web(request: Request) -> Response:
    web_url = gateway_of(request).settings.web_url
    if not web_url:
        raise NotFoundError("This server has no web UI. It needs the 'ui' extra and BUGYARD_UI.")
    is_page = not request.scope["path"].startswith(_NOT_PAGES)
    onward = await _onward(request, web_url, _PAGE_TIMEOUT if is_page else _TIMEOUT)
    try:
        return _Relayed(await _transport(request.app).handle_async_request(onward))
    except httpx.TransportError as error:
        if not is_page:
            raise UnavailableError("The web UI does not answer. The API is unaffected.") from error
        notice = _STARTING if isinstance(error, httpx.TimeoutException) else _DOWN
        return HTMLResponse(notice, 503, {"Retry-After": "1", "Cache-Control": "no-store"})


def _transport(app: FastAPI) -> httpx.AsyncHTTPTransport:
    transport = app.state.web_transport = app.state.web_transport or httpx.AsyncHTTPTransport()
    return transport


async def _onward(request: Request, web_url: str, timeout: httpx.Timeout) -> httpx.Request:
    path, query = request.scope["raw_path"], request.scope["query_string"]
    try:
        url = httpx.URL(web_url).copy_with(raw_path=path + b"?" + query if query else path)
    except (httpx.InvalidURL, UnicodeDecodeError) as error:
        raise NotFoundError("The web UI has no such address.") from error
    # A step carries an answer and the original that it is compared with.
    body = await read_body(request, 2 * MAX_BODY_BYTES)
    options = {"timeout": timeout.as_dict()}
    headers = _headers(request)
    return httpx.Request(request.method, url, headers=headers, content=body, extensions=options)


def _headers(request: Request) -> dict[bytes, bytes]:
    """The visitor's own, with where they came in and whether they may see stored episodes."""
    headers = {name: value for name, value in request.headers.raw if name in _REQUEST_HEADERS}
    headers.setdefault(b"x-forwarded-host", request.headers.get("host", "").encode("latin-1"))
    with suppress(ForbiddenError):
        allow_viewing(request, gateway_of(request).settings)
        headers[MAY_VIEW_HEADER.encode()] = b"yes"
    return headers


class _Relayed(StreamingResponse):
    """The UI's response, passed on as it comes. Its connection is freed however that ends."""

    def __init__(self, source: httpx.Response) -> None:
        super().__init__(source.aiter_raw(), source.status_code)
        self._source = source
        headers = ((name.lower(), value) for name, value in source.headers.raw)
        self.raw_headers = [header for header in headers if header[0] in _RESPONSE_HEADERS]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            await self._source.aclose()
