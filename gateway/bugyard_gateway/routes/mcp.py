"""MCP over HTTP: the streamable transport, in plain JSON unless a notification comes too."""

from fastapi import APIRouter, Request, Response

from bugyard_gateway.codec import InvalidJsonError, decode, encode
from bugyard_gateway.gateway import gateway_of
from bugyard_gateway.mcp import (
    PROTOCOLS,
    TOOLS_CHANGED,
    Exchange,
    InvalidRequestError,
    RpcReply,
    RpcRequest,
    refusal,
)
from bugyard_gateway.routes.plain import errors, json_response, read_body

router = APIRouter(tags=["MCP"], responses=errors(401, 404, 503))

_SESSION_HEADER = "mcp-session-id"
_EVENTS = "text/event-stream"
_BODY = {"content": {"application/json": {"schema": RpcRequest.model_json_schema()}}}


@router.post(
    "/mcp",
    response_model=RpcReply,
    responses={
        202: {"description": "A notification was accepted."},
        400: {"description": "The MCP-Protocol-Version is unknown."},
        **errors(408, 413),
    },
    openapi_extra={"requestBody": _BODY},
)
async def mcp(request: Request) -> Response:
    """One JSON-RPC request. With `?session_id=`, the tools play that session's episode."""
    gateway = gateway_of(request)
    if request.headers.get("mcp-protocol-version", PROTOCOLS[0]) not in PROTOCOLS:
        known = f"Unknown MCP-Protocol-Version. This server speaks {', '.join(PROTOCOLS)}."
        return json_response(refusal(InvalidRequestError(known)), 400)
    try:
        message = decode(await read_body(request))
    except InvalidJsonError as error:
        return json_response(refusal(error))
    session_id = request.query_params.get("session_id") or request.headers.get(_SESSION_HEADER)
    exchange = Exchange(gateway, await gateway.sessions.named(session_id) if session_id else None)
    answer = await exchange.answer(message)
    response = Response(status_code=202) if answer is None else json_response(answer)
    if exchange.changed_tools and _EVENTS in request.headers.get("accept", ""):
        events = (b"data: " + encode(event) + b"\n\n" for event in (TOOLS_CHANGED, answer))
        response = Response(b"".join(events), media_type=_EVENTS)
    if exchange.opened:
        response.headers[_SESSION_HEADER] = exchange.opened
    return response


@router.delete("/mcp", status_code=204)
async def close_mcp_session(request: Request) -> None:
    """Close the session that the `Mcp-Session-Id` header names."""
    await gateway_of(request).sessions.close(request.headers.get(_SESSION_HEADER, ""))
