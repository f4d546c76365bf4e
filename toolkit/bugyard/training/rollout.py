"""One episode as a model plays it, by the same rules in evaluation and under every trainer."""

import asyncio
import json
import logging
from contextlib import suppress
from typing import Any, Self

from pydantic import BaseModel
from tenacity import retry, retry_if_exception_type, stop_after_attempt

from bugyard.api import Api
from bugyard_gateway.wire import ActionType, Observation, StepReply
from bugyard_shared.contract import MAX_BODY_BYTES
from bugyard_shared.errors import BugyardError, ConflictError, NotFoundError
from bugyard_shared.text import clip, encodable
from bugyard_shared.workspace.calls import Call, call_in
from bugyard_shared.workspace.files import MistakeError

log = logging.getLogger(__name__)

LOST = "The environment has failed, through no fault of yours. Stop calling tools."
_OVER = "The episode is over. Stop calling tools."
_TOO_LONG = "That is too long. Send less than 1 MiB."
_MOST_CONTENT_BYTES = MAX_BODY_BYTES - 1024


class Record(BaseModel):
    """All that a rollout is, so that another process can go on with it."""

    reset: dict[str, Any]
    session_id: str | None
    latest: StepReply
    steps: list[tuple[str, ActionType]] = []
    attempts: int = 0
    failure: str | None = None
    """Why the episode is lost, if it is."""


class Rollout:
    """The model's mistakes get an output. Our failure gets `LOST`, and leaves no reward.

    Grading is pure, so an episode whose session is gone is played again up to where it was.
    """

    def __init__(self, api: Api, record: Record) -> None:
        self.record = record
        self._api = api
        self._turn = asyncio.Lock()

    @classmethod
    async def start(cls, api: Api, **reset: Any) -> Self:
        start = await api.reset(**reset)
        again = reset | {"problem_id": start.observation.problem_id}
        return cls(api, Record(reset=again, session_id=start.session_id, latest=start))

    @property
    def seen(self) -> Observation:
        return self.record.latest.observation

    @property
    def prompt(self) -> str:
        return self.seen.prompt

    @property
    def has_workspace(self) -> bool:
        return self.seen.calls_left is not None

    @property
    def over(self) -> bool:
        return self.record.latest.done or self.record.failure is not None

    def reward(self, *, strict: bool) -> float | None:
        """The best attempt's score, never a sum. None if our failure cut the episode short."""
        if self.record.failure is not None:
            return None
        return float(self.seen.solved) if strict else self.seen.score

    async def call(self, name: str, arguments: object) -> str:
        """Call a tool. `arguments` is an object, or JSON text as an endpoint gives it."""
        arguments = read_arguments(arguments)
        if self.has_workspace:
            return await self.act("tool", {"name": name, "arguments": arguments})
        if name not in ("probe", "submit"):
            return (
                f"There is no tool '{clip(encodable(name), 60)}'. The tools are probe and submit."
            )
        if not isinstance(arguments, dict) or "content" not in arguments:
            return f"The arguments of `{name}` must be a JSON object with `content`."
        return await self.act("probe" if name == "probe" else "submit", arguments["content"])

    async def say(self, reply: str, *, has_tools: bool = True) -> str:
        """Take a reply that made no call: its text may hold one, and is otherwise submitted."""
        if _is_too_long(reply):
            reply = ""
        try:
            call = None if self.has_workspace else call_in(reply)
        except MistakeError:
            call = Call("submit", None) if has_tools else None
        if call and (has_tools or _is_submission(call)):
            return await self.call(*call)
        return await self.act("submit", reply)

    async def finish(self, last_reply: str = "") -> None:
        """The model will say no more. A workspace that it left open is graded as it stands."""
        if last_reply.strip():
            await self.say(last_reply)
        if self.has_workspace:
            await self.act("noop", "")

    async def act(self, kind: ActionType, content: object) -> str:
        """Take a step, after any that were asked for before it, and say what came of it."""
        text, record = _as_text(content), self.record
        async with self._turn:
            if refusal := self._refusal(kind, text):
                return refusal
            # A trainer shows a tool's exception to the model and goes on, so assume the worst.
            record.failure = "A step was interrupted."
            try:
                record.latest = await self._step(text, kind)
            except BugyardError as error:
                log.warning("An episode is lost, and has no reward: %s", error)
                record.failure = str(error)
                return LOST
            record.failure = None
            record.steps.append((text, kind))
            record.attempts += self.seen.verdict is not None
            # The news alone: the observation's `prompt` would repeat the whole problem.
            return f"{self.seen.feedback or ''}\n\n{self._standing(kind)}".lstrip("\n")

    def _refusal(self, kind: ActionType, text: str) -> str | None:
        """The policy's own mistakes are caught here, so whatever the server refuses is ours."""
        if self.over:
            return _OVER if self.record.failure is None else LOST
        if kind == "probe" and not self.seen.probes_left:
            return "No probes are left. Submit an answer."
        return _TOO_LONG if _is_too_long(text) else None

    def _standing(self, kind: ActionType) -> str:
        seen = self.seen
        if self.record.latest.done and self.has_workspace:
            return _OVER
        if self.record.latest.done:
            return f"{'Solved' if seen.solved else 'No attempts are left'}. {_OVER}"
        if seen.calls_left == 0:
            return "No calls are left. Your next reply is graded, with any patch in it."
        if self.has_workspace:
            return f"Calls left: {seen.calls_left}."
        if kind == "probe":
            return f"Probes left: {seen.probes_left}."
        return f"Attempts left: {seen.attempts_left}."

    @retry(retry=retry_if_exception_type(NotFoundError), stop=stop_after_attempt(3), reraise=True)
    async def _step(self, text: str, kind: ActionType) -> StepReply:
        record = self.record
        session_id, record.session_id = record.session_id or await self._replay(), None
        reply = await self._api.step(session_id, text, kind)
        record.session_id = session_id
        return reply

    async def _replay(self) -> str:
        """The id of a new session, in which the episode has come as far as it had."""
        start = await self._api.reset(**self.record.reset)
        if start.observation.task_version != self.seen.task_version:
            raise ConflictError(f"Task '{self.seen.task_id}' has changed since the episode began.")
        for text, kind in self.record.steps:
            await self._api.step(start.session_id, text, kind)
        return start.session_id


def read_arguments(arguments: object) -> object:
    """The value of JSON text, as leniently as the server reads it. Anything else is unchanged."""
    if isinstance(arguments, str):
        with suppress(ValueError, RecursionError):
            return json.loads(arguments.strip() or "{}", strict=False)
    return arguments


def _as_text(content: object) -> str:
    try:
        return encodable(content if isinstance(content, str) else json.dumps(content, default=str))
    except (ValueError, TypeError, RecursionError):
        return "null"  # It is no answer and no call, like what was sent.


def _is_submission(call: Call) -> bool:
    return (
        call.name == "submit" and isinstance(call.arguments, dict) and "content" in call.arguments
    )


def _is_too_long(text: str) -> bool:
    return len(json.dumps(text)) > _MOST_CONTENT_BYTES
