"""What plays an episode, and the two agents that need no model."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from pathlib import Path
from typing import NamedTuple, Protocol

from bugyard.domains import open_bank
from bugyard.evaluation.results import Reply
from bugyard.training.conversation import Message
from bugyard.training.tools import Function
from bugyard_shared.errors import BadInputError, UnavailableError
from bugyard_shared.interpreter import without_python


class EndpointDownError(UnavailableError):
    """The model's endpoint gave no reply, even after retries."""


class EndpointRefusalError(BadInputError):
    """The model's endpoint refuses something that every request has, so the run stops."""


class NoToolsError(EndpointRefusalError):
    """The model's endpoint takes no `tools`."""


class ContextOverflowError(BadInputError):
    """One prompt does not fit the model's context."""


class Question(NamedTuple):
    problem_id: str
    messages: list[Message]
    tools: list[Function]
    seed: int


class Agent(Protocol):
    async def __call__(self, question: Question, /) -> Reply: ...


async def noop(question: Question) -> Reply:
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
            local = bank.index.tasks[task_id].version
            if without_python(local) != without_python(version):
                raise BadInputError(
                    f"The server has version {version} of '{task_id}' and the oracle has {local}. "
                    "Use the server's release of Bugyard, and its packs."
                )

        async def oracle(question: Question) -> Reply:
            return Reply(content=await bank.solution(question.problem_id))

        yield oracle
