"""Episodes over a WebSocket, in OpenEnv's frames at `/ws` and in bare JSON-RPC at `/mcp`."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from fastapi import APIRouter, WebSocket, WebSocketDisconnect

from bugyard_gateway import mcp, tools
from bugyard_gateway.actions import SocketReset, raw_action
from bugyard_gateway.codec import InvalidJsonError, check, decode, encode
from bugyard_gateway.gateway import Gateway, gateway_of
from bugyard_gateway.routes.plain import refuse_over
from bugyard_gateway.store.sessions import Session
from bugyard_gateway.wire import NoSessionError, Reply, StepRequest
from bugyard_shared.contract import MAX_BODY_BYTES
from bugyard_shared.errors import BadInputError, BugyardError, OverloadedError
from bugyard_shared.serving import as_reportable, message_of, new_request_id, request_id

router = APIRouter()

Frame = dict[str, Any]
Answer = Callable[[Any], Awaitable[Frame | None]]
Refuse = Callable[[BugyardError], Frame]
_NORMAL, _REFUSED, _RESTARTING, _TRY_LATER = 1000, 1008, 1012, 1013


class UnknownTypeError(BadInputError):
    pass


class _CloseRequestedError(Exception):
    pass


_CODES = (
    (InvalidJsonError, "INVALID_JSON"),
    (UnknownTypeError, "UNKNOWN_TYPE"),
    (OverloadedError, "CAPACITY_REACHED"),
    (NoSessionError, "SESSION_ERROR"),
)


class Conversation:
    """One socket. It has a session of its own, or is attached to a stored one by its id."""

    def __init__(self, socket: WebSocket) -> None:
        self._socket = socket
        self._gateway: Gateway = gateway_of(socket)
        self._session_id = socket.query_params.get("session_id") or None
        self._own = Session()
        self._raw_actions = False

    async def run(self, answer: Answer, refuse: Refuse) -> None:
        """Answer each message in turn. An error is a frame, and leaves the socket open."""
        with suppress(WebSocketDisconnect, TimeoutError):
            await self._socket.accept()
            try:
                with self._gateway.sockets.slot(self._session_id):
                    await self._attach()
                    code = await self._converse(answer, refuse)
            except BugyardError as error:
                await self._send(refuse(error))
                code = _REFUSED if isinstance(error, BadInputError) else _TRY_LATER
            async with asyncio.timeout(self._gateway.settings.client_timeout_s):
                await self._socket.close(code)

    async def answer_openenv(self, message: Any) -> Frame | None:
        if not isinstance(message, dict):
            raise BadInputError('A message is a JSON object, such as {"type": "reset"}.')
        kind, data, referee = message.get("type"), message.get("data"), self._gateway.referee
        data = {} if data is None else data
        if kind == "step":
            return {"type": "observation", "data": await self._step(message, data)}
        if kind == "reset":
            return {"type": "observation", "data": await self._reset(check(SocketReset, data))}
        if kind == "state":
            return {"type": "state", "data": await referee.state(await self._session())}
        if kind == "mcp":
            return {"type": "mcp", "data": await self.answer_mcp(data) or {}}
        if kind == "close":
            raise _CloseRequestedError
        raise UnknownTypeError("Unknown message type. Use reset, step, state, mcp or close.")

    async def answer_mcp(self, message: Any) -> Frame | None:
        return await mcp.Exchange(self._gateway, await self._session()).answer(message)

    async def _reset(self, request: SocketReset) -> Reply:
        reply = await self._gateway.referee.reset(await self._session(), request)
        self._raw_actions = bool(request.raw_actions)
        return reply

    async def _step(self, message: Frame, data: Any) -> Reply:
        referee, session = self._gateway.referee, await self._session()
        if self._raw_actions:
            action = raw_action(data, message.get("request_id"), await referee.episode(session))
            return await referee.step(session, action)
        if tools.is_tool_action(data):
            return await tools.take_as_step(referee, session, data)
        if "request_id" in message and isinstance(data, dict):
            data = {"request_id": message["request_id"]} | data
        return await referee.step(session, check(StepRequest, data))

    async def _session(self) -> Session:
        """A stored session is read each time, because HTTP requests may be moving it too."""
        if self._session_id is None:
            return self._own
        return await self._gateway.sessions.named(self._session_id)

    async def _attach(self) -> None:
        if self._session_id is not None:
            await self._session()
            await self._gateway.sessions.keep([self._session_id])

    async def _converse(self, answer: Answer, refuse: Refuse) -> int:
        """Returns the code to close with."""
        sockets = self._gateway.sockets
        while (text := await self._receive()) is not None:
            if sockets.draining:
                return _RESTARTING
            request_id.set(new_request_id())
            sockets.answering += 1
            try:
                await self._send(await _answer_or_refuse(text, answer, refuse))
            except _CloseRequestedError:
                break
            finally:
                sockets.answering -= 1
        return _NORMAL

    async def _receive(self) -> bytes | None:
        """The next message, or None when the client has been silent too long."""
        try:
            async with asyncio.timeout(self._gateway.settings.socket_timeout_s):
                event = await self._socket.receive()
        except TimeoutError:
            return None
        if event["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        return event.get("bytes") or (event.get("text") or "").encode()

    async def _send(self, frame: Frame | None) -> None:
        if frame is not None:
            async with asyncio.timeout(self._gateway.settings.client_timeout_s):
                await self._socket.send_text(encode(frame).decode())


async def _answer_or_refuse(text: bytes, answer: Answer, refuse: Refuse) -> Frame | None:
    try:
        refuse_over(MAX_BODY_BYTES, len(text))
        return await answer(decode(text))
    except _CloseRequestedError:
        raise
    except Exception as error:  # noqa: BLE001 - the socket outlives any one failure
        return refuse(as_reportable(error))


def _error_frame(error: BugyardError) -> Frame:
    code = "VALIDATION_ERROR" if error.status in (413, 422) else "EXECUTION_ERROR"
    code = next((name for kind, name in _CODES if isinstance(error, kind)), code)
    data = {"message": message_of(error), "code": code, "status": error.status}
    return {"type": "error", "data": data}


@router.websocket("/ws")
async def openenv_socket(socket: WebSocket) -> None:
    conversation = Conversation(socket)
    await conversation.run(conversation.answer_openenv, _error_frame)


@router.websocket("/mcp")
async def mcp_socket(socket: WebSocket) -> None:
    conversation = Conversation(socket)
    await conversation.run(conversation.answer_mcp, mcp.refusal)
