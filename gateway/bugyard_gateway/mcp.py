"""MCP's JSON-RPC methods, and OpenEnv's additions to them."""

from contextlib import suppress
from importlib.metadata import version
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, StrictInt

from bugyard_gateway import tools
from bugyard_gateway.actions import UnknownToolError
from bugyard_gateway.codec import InvalidJsonError, check
from bugyard_gateway.gateway import Gateway
from bugyard_gateway.store.sessions import Session
from bugyard_gateway.wire import Name
from bugyard_shared.errors import BadInputError, BugyardError, NotFoundError
from bugyard_shared.serving import as_reportable, message_of

Message = dict[str, Any]
TOOLS_CHANGED = {"jsonrpc": "2.0", "method": "notifications/tools/list_changed"}
PROTOCOLS = ("2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05")


class RpcRequest(BaseModel):
    jsonrpc: Literal["2.0"]
    method: Name
    params: dict[str, Any] | None = None
    id: Annotated[StrictInt, Field(ge=-(2**63), lt=2**63)] | Name | None = None


class RpcReply(BaseModel):
    jsonrpc: Literal["2.0"]
    id: int | str | None
    result: dict[str, Any] | None = None
    error: dict[str, Any] | None = None


class SessionParams(BaseModel):
    session_id: Name | None = None


class InvalidRequestError(BadInputError):
    pass


class UnknownMethodError(NotFoundError):
    pass


_CODES = (
    (InvalidJsonError, -32700),
    (InvalidRequestError, -32600),
    (UnknownMethodError, -32601),
    (BadInputError, -32602),
)
_INTERNAL_ERROR = -32603


def refusal(error: BugyardError, rpc_id: int | str | None = None) -> Message:
    code = next((code for kind, code in _CODES if isinstance(error, kind)), _INTERNAL_ERROR)
    body = {"code": code, "message": message_of(error), "data": {"status": error.status}}
    return {"jsonrpc": "2.0", "id": rpc_id, "error": body}


class Exchange:
    """One request. `bound` is the session that its transport names, if it names one."""

    def __init__(self, gateway: Gateway, bound: Session | None) -> None:
        self.opened: str | None = None
        """The id of the session that `initialize` opened, for the transport to announce."""
        self.changed_tools = False
        """Whether the request started an episode whose task has other tools than the last."""
        self._gateway = gateway
        self._bound = bound

    async def answer(self, message: Any) -> Message | None:
        """The response, or None to a notification."""
        try:
            request = check(RpcRequest, message)
        except BadInputError as error:
            return refusal(InvalidRequestError(f"Not a JSON-RPC request. {error}"))
        if request.id is None and request.method.startswith("notifications/"):
            return None
        try:
            result = await self._dispatch(request.method, request.params or {})
        except Exception as error:  # noqa: BLE001 - JSON-RPC reports every failure in its reply
            return refusal(as_reportable(error), request.id)
        return {"jsonrpc": "2.0", "id": request.id, "result": result}

    async def _dispatch(self, method: str, params: Message) -> Message:
        match method:
            case "initialize":
                return await self._initialize(params)
            case "ping":
                return {}
            case "tools/list":
                return {
                    "tools": await tools.offered(self._gateway.referee, await self._session(params))
                }
            case "tools/call":
                return await self._call_tool(params)
            case "openenv/session/create":
                return {"session_id": await self._gateway.sessions.create(may_reset=False)}
            case "openenv/session/close":
                session_id = check(SessionParams, params).session_id or ""
                await self._gateway.sessions.close(session_id)
                return {"session_id": session_id, "closed": True}
        raise UnknownMethodError(f"Unknown method '{method}'. Try tools/list.")

    async def _initialize(self, params: Message) -> Message:
        if self._bound is None:
            self.opened = await self._gateway.sessions.create(may_reset=True)
        wanted = params.get("protocolVersion")
        return {
            "protocolVersion": wanted if wanted in PROTOCOLS else PROTOCOLS[0],
            "capabilities": {"tools": {"listChanged": True}},
            "serverInfo": {"name": "bugyard", "version": version("bugyard")},
        }

    async def _session(self, params: Message) -> Session:
        if self._bound is not None:
            return self._bound
        session_id = check(SessionParams, params).session_id
        return await self._gateway.sessions.named(session_id) if session_id else Session()

    async def _call_tool(self, params: Message) -> Message:
        session, call = await self._session(params), check(tools.ToolCall, params)
        referee = self._gateway.referee
        before = None
        if call.starts_episode:
            with suppress(BugyardError):  # The last episode, or its task, may be gone.
                before = await referee.tools(session)
        try:
            reply = await tools.run(referee, session, call)
            self.changed_tools = call.starts_episode and before != await referee.tools(session)
            return tools.result_of(reply)
        except BadInputError as error:
            # MCP shows a model its own mistakes as results. OpenEnv's client, which names its
            # session in `params`, would take that for a success.
            if self._bound is None or isinstance(error, UnknownToolError):
                raise
            return {"content": [{"type": "text", "text": message_of(error)}], "isError": True}
