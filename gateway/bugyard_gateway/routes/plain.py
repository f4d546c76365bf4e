"""Routes that FastAPI documents but does not dispatch, and the reading of their bodies."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any, get_type_hints

from fastapi import Request, Response
from fastapi.routing import APIRoute

from bugyard_gateway.codec import check, decode, encode
from bugyard_gateway.gateway import gateway_of
from bugyard_gateway.wire import ErrorReply, TooSlowError
from bugyard_shared.contract import MAX_BODY_BYTES
from bugyard_shared.errors import TooLargeError

_MIB = 1 << 20
_MEANINGS = {
    401: "The server has a token, and the request lacks it.",
    403: "The server is not on loopback and has no token.",
    404: "No such task, problem, session or episode.",
    408: "The body came too slowly.",
    409: "The episode is over, its probes are spent, or its task has changed.",
    413: "The body is too large.",
    422: "The request is malformed.",
    503: "Our failure or overload. It cost no attempt; retry after `Retry-After` seconds.",
}


def errors(*statuses: int) -> dict[int | str, dict[str, Any]]:
    """The OpenAPI entries of these error replies."""
    return {status: {"model": ErrorReply, "description": _MEANINGS[status]} for status in statuses}


BODY_ERRORS = errors(401, 408, 413, 422, 503)


class PlainRoute(APIRoute):
    """A route whose endpoint takes `request` and a model named `body`, and returns a Response.

    The body is JSON whatever its content type says, and an empty one is `{}`. FastAPI's
    dependency machinery, which would do neither, costs as much as the rest of a reset.
    """

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        endpoint, model = self.endpoint, get_type_hints(self.endpoint)["body"]
        limit = getattr(model, "max_bytes", MAX_BODY_BYTES)

        async def handle(request: Request) -> Response:
            text = await read_body(request, limit)
            response: Response = await endpoint(request, check(model, decode(text.strip() or "{}")))
            return response

        return handle


async def read_body(request: Request, limit: int = MAX_BODY_BYTES) -> bytes:
    """The body. One that is too large is refused as soon as that is known."""
    declared = request.headers.get("content-length", "")
    refuse_over(limit, int(declared) if declared.isdecimal() else 0)
    patience_s = gateway_of(request).settings.client_timeout_s
    chunks, size, started = [], 0, asyncio.get_running_loop().time()
    try:
        async with asyncio.timeout(patience_s) as deadline:
            async for chunk in request.stream():
                chunks.append(chunk)
                size += len(chunk)
                refuse_over(limit, size)
                if size >= _MIB:
                    deadline.reschedule(started + patience_s * (1 + size // _MIB))
    except TimeoutError:
        raise TooSlowError("The body came too slowly (BUGYARD_CLIENT_TIMEOUT_S).") from None
    return b"".join(chunks)


def refuse_over(limit: int, size: int) -> None:
    if size > limit:
        raise TooLargeError(f"The request is over the limit of {limit // _MIB} MiB. Send less.")


def json_response(value: Any, status: int = 200) -> Response:
    return Response(encode(value), status, media_type="application/json")
