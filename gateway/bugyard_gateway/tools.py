"""An episode's actions as MCP tools."""

from typing import Any, Literal, TypeGuard

from pydantic import BaseModel, ConfigDict, Field

from bugyard_gateway.codec import check, encode
from bugyard_gateway.play import Referee
from bugyard_gateway.store.sessions import Session
from bugyard_gateway.wire import Action, Name, NoSessionError, Reply, ResetRequest, Text
from bugyard_shared.errors import NotFoundError

_START = "start_episode"
_SHOWN = ("verdict", "score", "solved", "attempts_left", "probes_left")


class Submit(BaseModel):
    """Submit an answer to be graded. It spends one attempt."""

    content: Text = Field(description="The answer, in the form that the problem asks for.")


class Probe(BaseModel):
    """Run an experiment of your own and see its output. It earns nothing and costs no attempt."""

    content: Text = Field(description="The code or query to run.")


class Start(ResetRequest):
    """Start an episode and get its problem. With no arguments, the problem is a random one."""

    model_config = ConfigDict(json_schema_extra={})


class ToolCall(BaseModel):
    name: Name
    arguments: dict[str, Any] | None = None
    request_id: Name | None = None


class ToolAction(BaseModel):
    """A tool call in the form of an OpenEnv step."""

    type: Literal["list_tools", "call_tool"]
    tool_name: Name = ""
    arguments: dict[str, Any] | None = None


class UnknownToolError(NotFoundError):
    pass


def _definition(name: str, arguments: type[BaseModel]) -> dict[str, Any]:
    schema = arguments.model_json_schema()
    return {"name": name, "description": schema.pop("description"), "inputSchema": schema}


def offered(session: Session) -> list[dict[str, Any]]:
    """A policy whose trainer starts its episodes must not be able to swap the problem."""
    tools = {"probe": Probe, "submit": Submit, **({_START: Start} if session.may_reset else {})}
    return [_definition(name, arguments) for name, arguments in tools.items()]


async def run(referee: Referee, session: Session, call: ToolCall) -> Reply:
    arguments = call.arguments or {}
    if call.name == _START and session.may_reset:
        return await referee.reset(session, check(Start, arguments))
    if session.may_reset and session.episode_id is None:
        raise NoSessionError(f"There is no episode yet. Call {_START} first.")
    if call.name == "submit":
        action = Action(content=check(Submit, arguments).content, request_id=call.request_id)
    elif call.name == "probe":
        content = check(Probe, arguments).content
        action = Action(content=content, action_type="probe", request_id=call.request_id)
    else:
        names = ", ".join(tool["name"] for tool in offered(session))
        raise UnknownToolError(f"Unknown tool '{call.name}'. The tools are {names}.")
    return await referee.step(session, action)


def result_of(reply: Reply) -> dict[str, Any]:
    """An MCP result: a short text for the model, and the whole reply for its program."""
    observation = reply["observation"]
    news = "prompt" if observation["feedback"] is None else "feedback"
    shown = {name: observation[name] for name in (news, *_SHOWN)}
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
        return {"observation": {"tools": offered(session)}, "reward": 0.0, "done": False}
    reply = await run(referee, session, ToolCall(name=action.tool_name, arguments=action.arguments))
    observation = {"tool_name": action.tool_name, "result": result_of(reply), "error": None}
    return {"observation": observation, "reward": reply["reward"], "done": reply["done"]}
