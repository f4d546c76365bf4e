"""Playing one episode. A failure that is not the agent's leaves it without a score."""

from collections.abc import Sequence

from bugyard.api import Api
from bugyard.evaluation.agents import (
    Agent,
    ContextOverflowError,
    EndpointDownError,
    EndpointRefusalError,
    NoToolsError,
    Question,
)
from bugyard.evaluation.display import say
from bugyard.evaluation.results import (
    CALL,
    Calling,
    Episode,
    Header,
    Interruption,
    LossCause,
    Reply,
    Slot,
    Turn,
)
from bugyard.training.conversation import Conversation
from bugyard.training.problems import LIMITS
from bugyard.training.rollout import Rollout
from bugyard.training.tools import system_message
from bugyard_shared.contract import TaskInfo, task_of
from bugyard_shared.errors import BugyardError, ConflictError, UnavailableError
from bugyard_shared.seeding import stable_hash
from bugyard_shared.text import clip

_CAUSES: dict[type[BugyardError], LossCause] = {
    ContextOverflowError: "context_overflow",
    EndpointDownError: "endpoint",
    EndpointRefusalError: "refusal",
    NoToolsError: "refusal",
}
_SEEDS = 2**31 - 1  # What every endpoint accepts.


class Player:
    def __init__(
        self, server: Api, agent: Agent, header: Header, with_tools: Sequence[TaskInfo] = ()
    ) -> None:
        self.header = header
        self._server = server
        self._agent = agent
        self._with_tools = {task.task_id: task for task in with_tools}
        self._calling: Calling = "text" if header.agent.text_calls else "native"

    async def play(self, slot: Slot) -> Episode:
        episode = Episode(problem_id=slot.problem_id, sample=slot.sample)
        if task := self._with_tools.get(task_of(slot.problem_id)):
            episode.calling, as_text = self._calling, self._calling == "text"
            episode.system = system_message(task, self.header.agent.system, as_text=as_text)
        try:
            await self._play_out(episode)
        except BugyardError as error:
            if isinstance(error, NoToolsError) and episode.calling == "native":
                self._fall_back(error)
                return await self.play(slot)
            episode.interruption = _interruption(error)
        return episode

    def _fall_back(self, error: NoToolsError) -> None:
        if self._calling == "native":
            say(f"Calls are written as text from now on. {error}")
        self._calling = "text"

    async def _play_out(self, episode: Episode) -> None:
        rollout = await self._start(episode)
        try:
            await self._take_turns(episode, rollout)
        except ContextOverflowError as error:
            # Only unsolved episodes grow so long, so dropping them would flatter the model.
            if not episode.turns:
                raise
            episode.interruption = _interruption(error)
        if rollout.has_workspace and not rollout.over:
            await rollout.finish()
            episode.turns.append(_turn("", Reply(content=None), rollout, graded=True))
        record = rollout.record
        episode.score, episode.solved = rollout.seen.score, rollout.seen.solved
        episode.attempts, episode.calls = record.attempts, len(record.steps) - record.attempts

    async def _start(self, episode: Episode) -> Rollout:
        terms = self.header.selection.model_dump(include={"hints", *LIMITS})
        terms["episode_id"] = clip(self.header.agent.model, 255)  # The web UI compares runs by it.
        rollout = await Rollout.start(self._server, problem_id=episode.problem_id, **terms)
        seen, planned = rollout.seen, self.header.task_versions[rollout.seen.task_id]
        if seen.task_version != planned:
            raise ConflictError(
                f"The server now has version {seen.task_version} of "
                f"'{seen.task_id}', and this run has {planned}."
            )
        episode.probes = seen.probes_left if episode.calling else None
        return rollout

    async def _take_turns(self, episode: Episode, rollout: Rollout) -> None:
        system = episode.system if episode.calling else self.header.agent.system
        texts = {"system": system, "user": rollout.prompt}
        opening = [{"role": role, "content": text} for role, text in texts.items() if text]
        tools = self.header.tools.get(rollout.seen.task_id, [])
        conversation = Conversation(rollout, opening, tools)
        while conversation.goes_on:
            prompt, attempts = (
                "" if tools and episode.turns else rollout.prompt,
                rollout.record.attempts,
            )
            reply = await self._ask(episode, conversation)
            if reply.content is None:
                outputs = [await rollout.act("noop", "")]
            else:
                outputs = await conversation.hear(reply.message | {"content": reply.content})
            turn = _turn(prompt, reply, rollout, graded=rollout.record.attempts > attempts)
            turn.outputs = outputs if tools else []
            episode.turns.append(turn)

    async def _ask(self, episode: Episode, conversation: Conversation) -> Reply:
        seed = stable_hash(self.header.selection.seed, *episode.slot, len(episode.turns)) % _SEEDS
        tools = conversation.tools if episode.calling == "native" else []
        return await self._agent(Question(episode.problem_id, conversation.messages, tools, seed))


def _interruption(error: BugyardError) -> Interruption:
    return Interruption(cause=_CAUSES.get(type(error), "server"), message=str(error))


def _turn(prompt: str, reply: Reply, rollout: Rollout, *, graded: bool) -> Turn:
    """Raises UnavailableError if the server has lost the episode."""
    if rollout.record.failure is not None:
        raise UnavailableError(rollout.record.failure)
    latest, seen = rollout.record.latest, rollout.seen
    has_grade = graded and seen.verdict is not None
    return Turn(
        prompt=prompt,
        reply=reply,
        reward=latest.reward if has_grade else 0.0,
        score=seen.score,
        solved=seen.solved,
        done=latest.done,
        verdict=str(seen.verdict) if has_grade else CALL,
        reward_parts=seen.reward_parts if has_grade else {},
        feedback=seen.feedback,
    )
