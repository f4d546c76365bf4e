"""The few of Gradio's many routes that the page needs. The rest do not exist."""

import re

from pydantic import BaseModel, ValidationError
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from bugyard_shared.errors import BadInputError, NotFoundError
from bugyard_shared.serving import error_response

MOUNT = "/web"
_ASSET = re.compile(rf"{MOUNT}/(|config|theme\.css|(assets|static|svelte)(/\w[\w.-]*)+)", re.ASCII)
_EVENT = re.compile(rf"{MOUNT}/gradio_api/run/\w+", re.ASCII)
# Gradio compiles its templates in the browser, hence the inline and evaluated script.
_HEADERS = [
    (b"content-security-policy", b"default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:"),
    (b"x-content-type-options", b"nosniff"),
]


class _Event(BaseModel):
    """Gradio would take an object among the values for a file, and read or download it."""

    data: list[str | float | None]


class Gate:
    """Middleware that admits the page, Gradio's own assets, and events with plain values."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)
        try:
            receive = await _admit(scope, receive)
        except BadInputError as error:
            return await error_response(error)(scope, receive, send)

        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS]
            await send(message)

        # A query can name a saved page for Gradio to read from disk.
        await self.app({**scope, "query_string": b""}, receive, send_with_policy)


async def _admit(scope: Scope, receive: Receive) -> Receive:
    """The request's messages. Raises BadInputError for one that the page would not make."""
    method, path = scope.get("method"), scope["path"]
    if method in ("GET", "HEAD") and _ASSET.fullmatch(path):
        return receive
    if method != "POST" or not _EVENT.fullmatch(path):
        raise NotFoundError("The web UI has no such address.")
    body = await Request(scope, receive).body()
    try:
        _Event.model_validate_json(body)
    except ValidationError as error:
        raise BadInputError("The web UI takes only text and numbers.") from error
    unread = [{"type": "http.request", "body": body}]

    async def replay() -> Message:
        return unread.pop() if unread else await receive()

    return replay
