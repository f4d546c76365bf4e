"""What a client's action comes to in its episode, which may or may not have a workspace."""

import json
from contextlib import suppress
from typing import Any

from pydantic import Field

from bugyard_gateway.codec import check
from bugyard_gateway.episode import Episode
from bugyard_gateway.wire import Action, ResetRequest
from bugyard_shared.contract import Probe, Submit
from bugyard_shared.errors import BadInputError, NotFoundError
from bugyard_shared.text import clip


class SocketReset(ResetRequest):
    raw_actions: bool | None = Field(None, description="Each step's data is the model's own.")


class UnknownToolError(NotFoundError):
    pass


def in_episode(action: Action, episode: Episode) -> Action:
    """The action with all that it says in `content`. Raises BadInputError.

    A workspace's service reads the call. Any other task has the tools `probe` and `submit`.
    """
    if action.kind != "tool":
        return action
    if episode.has_workspace:
        call = {"name": action.tool, "arguments": action.arguments}
        return action if action.tool is None else _call(call, action.request_id)
    if action.tool not in ("probe", "submit"):
        name = clip(action.tool, 100) if isinstance(action.tool, str) else ""
        raise UnknownToolError(f"Unknown tool '{name}'. This task's tools are probe, submit.")
    given = check(Probe if action.tool == "probe" else Submit, action.arguments or {})
    return Action(**vars(given), action_type=action.tool, request_id=action.request_id)


def raw_action(data: Any, request_id: Any, episode: Episode) -> Action:
    """The action that a model's own `data` comes to, for a trainer that adds the rewards up.

    Whatever is no allowed action is a submission, or in a workspace a malformed call. So the
    model cannot have its rollout dropped with an error, nor be paid again for a replayed step:
    only the trainer's `request_id` counts.
    """
    trainers = {"request_id": request_id}
    if isinstance(data, dict):
        with suppress(BadInputError):
            action = in_episode(check(Action, data | trainers), episode)
            spent = action.kind == "probe" and not (episode.probes_left or episode.has_workspace)
            return action.model_copy(update={"action_type": "submit"}) if spent else action
        if data.keys() == {"content"}:
            data = data["content"]
    if episode.has_workspace and not isinstance(data, str):
        return _call(data, check(Action, {"action_type": "noop"} | trainers).request_id)
    return check(Action, {"content": _as_text(data)} | trainers)


def _call(call: Any, request_id: str | None) -> Action:
    return Action.model_construct(action_type="tool", content=_as_text(call), request_id=request_id)


def _as_text(data: Any) -> str:
    try:
        text = data if isinstance(data, str) else json.dumps(data, ensure_ascii=False)
    except RecursionError:
        text = "[" * 10_000  # As unreadable as what was sent, and for the same reason.
    return text.encode(errors="backslashreplace").decode()
