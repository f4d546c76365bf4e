"""Steps from a trainer that sends whatever JSON its model wrote, and adds the rewards up."""

import json
from contextlib import suppress
from typing import Any

from pydantic import Field

from bugyard_gateway.codec import check
from bugyard_gateway.wire import Action, ResetRequest
from bugyard_shared.errors import BadInputError


class SocketReset(ResetRequest):
    raw_actions: bool | None = Field(None, description="Each step's data is the model's own.")


def action_from(data: Any, request_id: Any, *, may_probe: bool) -> Action:
    """The action that a model's `data` comes to. Whatever is no allowed action is a submission.

    So the model cannot have its rollout dropped with an error, nor be paid again for a replayed
    step: only the trainer's `request_id` counts.
    """
    trainers = {"request_id": request_id}
    if isinstance(data, dict):
        with suppress(BadInputError):
            action = check(Action, data | trainers)
            spent = action.kind == "probe" and not may_probe
            return action.model_copy(update={"action_type": "submit"}) if spent else action
        if data.keys() == {"content"}:
            data = data["content"]
    text = data if isinstance(data, str) else json.dumps(data, ensure_ascii=False)
    return check(Action, {"content": text.encode(errors="backslashreplace").decode()} | trainers)
