"""An episode's actions as MCP tools."""

from typing import Any, Literal, TypeGuard

from pydantic import BaseModel, ConfigDict

from bugyard_gateway.codec import check, encode
from bugyard_gateway.play import Referee
from bugyard_gateway.store.sessions import Session
from bugyard_gateway.wire import Action, Name, NoSessionError, Reply, ResetRequest
from bugyard_shared.contract import ToolInfo

_SHOWN = ("verdict", "score", "solved", "attempts_left", "probes_left")
_SHOWN_IN_WORKSPACES = ("verdict", "score", "solved", "calls_left", "changed_files")


class Start(ResetRequest):
    """Start an episode and get its problem. With no arguments, the problem is a random one."""

    model_config = ConfigDict(json_schema_extra={})


class ToolCall(BaseModel):
    name: Name
    arguments: Any = None
    request_id: Name | None = None

    @property
    def starts_episode(self) -> bool:
        return self.name == _START.name


class ToolAction(BaseModel):
    """A tool call in the form of an OpenEnv step."""

    type: Literal["list_tools", "call_tool"]
    tool_name: Name = ""
    arguments: Any = None


_START = ToolInfo.of(Start).model_copy(update={"name": "start_episode"})


async def offered(referee: Referee, session: Session) -> list[dict[str, Any]]:
    """A policy whose trainer starts its episodes must not be able to swap the problem."""
    return [
        {"name": tool.name, "description": tool.description, "inputSchema": tool.input_schema}
        for tool in [*await referee.tools(session), *[_START] * session.may_reset]
    ]


async def run(referee: Referee, session: Session, call: ToolCall) -> Reply:
    if call.starts_episode and session.may_reset:
        return await referee.reset(session, check(Start, call.arguments or {}))
    if session.may_reset and session.episode_id is None:
        raise NoSessionError(f"There is no episode yet. Call {_START.name} first.")
    action = Action(
        action_type="tool", tool=call.name, arguments=call.arguments, request_id=call.request_id
    )
    return await referee.step(session, action)


def result_of(reply: Reply) -> dict[str, Any]:
    """An MCP result: a short text for the model, and the whole reply for its program."""
    observation = reply["observation"]
    news = "prompt" if observation["feedback"] is None else "feedback"
    names = _SHOWN_IN_WORKSPACES if "calls_left" in observation else _SHOWN
    shown = {name: observation[name] for name in (news, *names)}
    text = encode(shown | {"reward": reply["reward"], "done": reply["done"]}).decode()
    return {
        "content": [{"type": "text", "text": text}],
        "structuredContent": reply,
        "data": reply,  # OpenEnv's client returns this.
        "isError": False,
    }


def is_tool_action(data: Any) -> TypeGuard[dict[str, Any]]:
    return isinstance(data, dict) and data.get("type") in ("list_tools", "call_tool")


async def take_as_step(referee: Referee, session: Session, data: dict[str, Any]) -> Reply:
    action = check(ToolAction, data)
    if action.type == "list_tools":
        return {
            "observation": {"tools": await offered(referee, session)},
            "reward": 0.0,
            "done": False,
        }
    reply = await run(referee, session, ToolCall(name=action.tool_name, arguments=action.arguments))
    observation = {"tool_name": action.tool_name, "result": result_of(reply), "error": None}
    return {"observation": observation, "reward": reply["reward"], "done": reply["done"]}
