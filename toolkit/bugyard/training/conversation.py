"""An episode as chat messages: the loop of `bugyard eval`, of verifiers and of `bugyard.play`."""

import json
import logging
from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Any, NamedTuple

from bugyard.api import Api
from bugyard.training.problems import reset_of
from bugyard.training.rollout import Rollout, read_arguments
from bugyard.training.tools import Function
from bugyard_shared.errors import UnavailableError

log = logging.getLogger(__name__)

Message = dict[str, Any]
Policy = Callable[[list[Message], list[Function]], Awaitable[Message | None]]
"""Gives the assistant's next message, in OpenAI's format, or None when it can say no more."""

_SPARE_REPLIES = 5
"""For mistakes that cost no step, which could otherwise go on for ever."""


class Conversation:
    """With `tools` the messages grow. Without, each attempt has only the latest prompt."""

    def __init__(
        self, rollout: Rollout, opening: Sequence[Message], tools: Sequence[Function]
    ) -> None:
        self.messages = list(opening)
        self.tools = list(tools)
        self._rollout = rollout
        self._replies_left = rollout.seen.attempts_left + rollout.seen.probes_left + _SPARE_REPLIES

    @property
    def goes_on(self) -> bool:
        return self._replies_left > 0 and not self._rollout.over

    async def hear(self, reply: Message) -> list[str]:
        """Run the reply's calls in order, or else take its text. Gives what each came to."""
        self._replies_left -= 1
        calls = [call["function"] for call in reply.get("tool_calls") or ()]
        outputs = [await self._rollout.call(call["name"], call.get("arguments")) for call in calls]
        if not calls:
            outputs = [await self._rollout.say(text_of(reply), has_tools=bool(self.tools))]
        if self.tools:
            self.messages += _exchange(reply, outputs, len(self.messages))
        else:
            self.messages[-1] = {"role": "user", "content": self._rollout.prompt}
        return outputs

    async def run(self, policy: Policy) -> None:
        """Play to the end, and have the episode graded."""
        while self.goes_on:
            if (reply := await policy(list(self.messages), self.tools)) is None:
                break
            await self.hear(reply)
        await self._rollout.finish()


def _exchange(reply: Message, outputs: Sequence[str], position: int) -> list[Message]:
    """The reply and its answers, in a form that an endpoint takes back."""
    said = reply | {"role": "assistant"}
    if not reply.get("tool_calls"):
        return [said | {"content": text_of(reply)}, {"role": "user", "content": outputs[0]}]
    calls = [_sound(call, f"{position:06}{n:03}") for n, call in enumerate(reply["tool_calls"])]
    answers = (
        {"role": "tool", "tool_call_id": call["id"], "content": output}
        for call, output in zip(calls, outputs, strict=True)
    )
    return [said | {"tool_calls": calls}, *answers]


def _sound(call: Message, spare_id: str) -> Message:
    """Endpoints parse the arguments of earlier calls, and refuse a conversation with bad ones."""
    given = call["function"].get("arguments")
    try:
        is_sound = isinstance(json.loads(given), dict)
    except (ValueError, TypeError, RecursionError):
        is_sound = False
    if not is_sound:
        value = read_arguments(given)
        given = json.dumps(value if isinstance(value, dict) else {})
    function = call["function"] | {"arguments": given}
    return call | {"id": call.get("id") or spare_id, "type": "function", "function": function}


def text_of(message: Mapping[str, Any]) -> str:
    content = message.get("content") or ""
    if isinstance(content, str):
        return content
    return "".join(part["text"] for part in content if part.get("type") == "text")


class Played(NamedTuple):
    reward: float | None
    """None if the fault was ours."""
    messages: list[Message]


async def play(api: Api, row: Mapping[str, Any], policy: Policy, *, strict: bool = False) -> Played:
    """One episode on a row. It pays the best attempt's score, or with `strict` 1 when solved."""
    try:
        rollout = await Rollout.start(api, **reset_of(row))
    except UnavailableError as error:
        log.warning("An episode could not start, and has no reward: %s", error)
        return Played(None, list(row["prompt"]))
    conversation = Conversation(rollout, row["prompt"], json.loads(row.get("tools") or "[]"))
    await conversation.run(policy)
    return Played(rollout.reward(strict=strict), conversation.messages)
