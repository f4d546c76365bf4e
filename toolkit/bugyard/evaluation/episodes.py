"""Playing one episode. A failure that is not the agent's leaves it without a score."""

from dataclasses import dataclass

from bugyard.api import Api
from bugyard.evaluation.agents import (
    Agent,
    ContextOverflowError,
    EndpointDownError,
    EndpointRefusalError,
)
from bugyard.evaluation.results import Episode, Header, Interruption, LossCause, Reply, Slot, Turn
from bugyard_gateway.wire import Observation, StepReply
from bugyard_shared.errors import BugyardError, ConflictError
from bugyard_shared.seeding import stable_hash

_CAUSES: dict[type[BugyardError], LossCause] = {
    ContextOverflowError: "context_overflow",
    EndpointDownError: "endpoint",
    EndpointRefusalError: "refusal",
}
_SEEDS = 2**31 - 1  # What every endpoint accepts.


@dataclass(frozen=True)
class Player:
    server: Api
    agent: Agent
    header: Header

    async def play(self, slot: Slot) -> Episode:
        episode = Episode(problem_id=slot.problem_id, sample=slot.sample)
        try:
            await self._take_turns(episode)
        except BugyardError as error:
            cause = _CAUSES.get(type(error), "server")
            episode.interruption = Interruption(cause=cause, message=str(error))
            # Only unsolved episodes reach a later prompt, so dropping them would flatter the model.
            if cause != "context_overflow" or not episode.turns:
                return episode
        episode.score, episode.solved = episode.turns[-1].score, episode.turns[-1].solved
        return episode

    async def _take_turns(self, episode: Episode) -> None:
        selection = self.header.selection
        start = await self.server.reset(problem_id=episode.problem_id, hints=selection.hints)
        self._check_version(start.observation)
        latest: StepReply = start
        while not latest.done:
            prompt = latest.observation.prompt
            seed = stable_hash(selection.seed, *episode.slot, len(episode.turns)) % _SEEDS
            reply = await self.agent(episode.problem_id, prompt, seed)
            latest = await self.server.step(
                start.session_id, reply.content, "noop" if reply.content is None else "submit"
            )
            episode.turns.append(_turn(prompt, reply, latest))

    def _check_version(self, observation: Observation) -> None:
        planned = self.header.task_versions[observation.task_id]
        if observation.task_version != planned:
            raise ConflictError(
                f"The server now has version {observation.task_version} of "
                f"'{observation.task_id}', and this run has {planned}."
            )


def _turn(prompt: str, reply: Reply, result: StepReply) -> Turn:
    seen = result.observation
    return Turn(
        prompt=prompt,
        reply=reply,
        reward=result.reward,
        score=seen.score,
        solved=seen.solved,
        done=result.done,
        verdict=str(seen.verdict),
        reward_parts=seen.reward_parts,
        feedback=seen.feedback,
    )
