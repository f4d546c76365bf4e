"""An episode that outlives its session."""

import asyncio
import json
import logging
from typing import Any, Self

from tenacity import retry, retry_if_exception_type, stop_after_attempt

from bugyard.api import Api
from bugyard_gateway.wire import ActionType, ResetReply, StepReply
from bugyard_shared.contract import MAX_BODY_BYTES
from bugyard_shared.errors import BugyardError, ConflictError, NotFoundError
from bugyard_shared.text import encodable

log = logging.getLogger(__name__)

LOST = "The environment has failed, through no fault of yours. Stop calling tools."
_OVER = "The episode is over. Stop calling tools."
_MOST_CONTENT_BYTES = MAX_BODY_BYTES - 1024


class Rollout:
    """Grading is pure, so an episode whose session is gone is played again up to where it was."""

    def __init__(self, api: Api, start: ResetReply, hints: bool) -> None:
        self.prompt = start.observation.prompt
        self._api = api
        self._hints = hints
        self._session_id: str | None = start.session_id
        self._latest: StepReply = start
        self._steps: list[tuple[str, ActionType]] = []
        self._lost = False
        self._turn = asyncio.Lock()

    @classmethod
    async def start(cls, api: Api, *, hints: bool, **choice: Any) -> Self:
        return cls(api, await api.reset(hints=hints, **choice), hints)

    def reward(self, *, strict: bool) -> float | None:
        """The best attempt's score, never a sum. None if our failure cut the episode short."""
        if self._lost:
            return None
        seen = self._latest.observation
        return float(seen.solved) if strict else seen.score

    async def act(self, kind: ActionType, content: object) -> str:
        """Take a step, after any that were asked for before it, and say what came of it."""
        text = encodable(content if isinstance(content, str) else json.dumps(content))
        async with self._turn:
            if refusal := self._refusal(kind, text):
                return refusal
            # A trainer shows a tool's exception to the model and goes on, so assume the worst.
            self._lost = True
            try:
                self._latest = await self._step(text, kind)
            except BugyardError as error:
                log.warning("An episode is lost, and has no reward: %s", error)
                return LOST
            self._lost = False
            self._steps.append((text, kind))
            return _report(self._latest, kind)

    def _refusal(self, kind: ActionType, text: str) -> str | None:
        """The policy's own mistakes are caught here, so whatever the server refuses is ours."""
        if self._lost:
            return LOST
        if self._latest.done:
            return _OVER
        if kind == "probe" and not self._latest.observation.probes_left:
            return "No probes are left. Submit an answer."
        if len(json.dumps(text)) > _MOST_CONTENT_BYTES:
            return "That is too long. Send less than 1 MiB."
        return None

    @retry(retry=retry_if_exception_type(NotFoundError), stop=stop_after_attempt(3), reraise=True)
    async def _step(self, text: str, kind: ActionType) -> StepReply:
        session_id, self._session_id = self._session_id or await self._replay(), None
        reply = await self._api.step(session_id, text, kind)
        self._session_id = session_id
        return reply

    async def _replay(self) -> str:
        """The id of a new session, in which the episode has come as far as it had."""
        seen = self._latest.observation
        start = await self._api.reset(problem_id=seen.problem_id, hints=self._hints)
        if start.observation.task_version != seen.task_version:
            raise ConflictError(f"Task '{seen.task_id}' has changed since the episode began.")
        for text, kind in self._steps:
            await self._api.step(start.session_id, text, kind)
        return start.session_id


def _report(reply: StepReply, kind: ActionType) -> str:
    """The news alone: the observation's `prompt` would repeat the whole problem."""
    seen = reply.observation
    if reply.done:
        standing = f"{'Solved' if seen.solved else 'No attempts are left'}. {_OVER}"
    elif kind == "probe":
        standing = f"Probes left: {seen.probes_left}."
    else:
        standing = f"Attempts left: {seen.attempts_left}."
    return f"{seen.feedback or ''}\n\n{standing}".lstrip("\n")
