"""What plays an episode, and the two agents that need no model."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Protocol

from bugyard.domains import open_bank
from bugyard.evaluation.results import Reply
from bugyard_shared.errors import BadInputError, UnavailableError


class EndpointDownError(UnavailableError):
    """The model's endpoint gave no reply, even after retries."""


class EndpointRefusalError(BadInputError):
    """The model's endpoint refuses something that every request has, so the run stops."""


class ContextOverflowError(BadInputError):
    """One prompt does not fit the model's context."""


class Agent(Protocol):
    async def __call__(self, problem_id: str, prompt: str, seed: int) -> Reply: ...


async def noop(problem_id: str, prompt: str, seed: int) -> Reply:
    """Changes nothing, which gives the floor of every score."""
    return Reply(content=None)


@asynccontextmanager
async def open_oracle(packs: Path | None, versions: Mapping[str, str]) -> AsyncIterator[Agent]:
    """An agent that sends the local bank's solutions, which must be for these task versions."""
    async with open_bank(packs) as bank:
        for task_id, version in versions.items():
            if task_id not in bank.index.tasks:
                raise BadInputError(
                    f"The oracle has no solutions for '{task_id}'. Give the server's --packs."
                )
            if (local := bank.index.tasks[task_id].version) != version:
                raise BadInputError(
                    f"The server has version {version} of '{task_id}' and the oracle has {local}. "
                    "Use the server's release of Bugyard, and its packs."
                )

        async def oracle(problem_id: str, prompt: str, seed: int) -> Reply:
            return Reply(content=await bank.solution(problem_id))

        yield oracle
