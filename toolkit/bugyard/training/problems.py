"""Choosing a server's problems, and fetching their prompts."""

import asyncio
from collections.abc import Iterable, Sequence
from itertools import chain, zip_longest
from typing import TypedDict, Unpack

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from bugyard.api import Api
from bugyard.blocking import shared_api, wait
from bugyard_shared.contract import Difficulty, ProblemInfo, Split
from bugyard_shared.errors import BadInputError, explain_invalid
from bugyard_shared.seeding import stable_hash
from bugyard_shared.selection import ProblemIndex

Tasks = str | Iterable[str] | None
_AT_ONCE = 8


class Filters(TypedDict, total=False):
    """Which problems of the tasks to take, and from which server."""

    difficulty: Difficulty | None
    category: str | None
    limit: int | None
    seed: int
    url: str | None
    token: str | None


class Row(TypedDict):
    prompt: list[dict[str, str]]
    problem_id: str
    task_id: str
    difficulty: str
    hints: bool


class _Wanted(BaseModel):
    model_config = ConfigDict(extra="forbid")

    split: Split | None
    difficulty: Difficulty | None = None
    category: str | None = None
    limit: int | None = Field(None, ge=1)
    seed: int = 0
    url: str | None = None
    token: str | None = None


def choose(tasks: Tasks, split: Split | None, **filters: Unpack[Filters]) -> list[ProblemInfo]:
    """The problems in a seeded order. The tasks take turns, so a `limit` has some of each."""
    try:
        wanted = _Wanted.model_validate({"split": split, **filters})
    except ValidationError as error:
        raise BadInputError(explain_invalid(error.errors())) from error
    catalogue = wait(shared_api(wanted.url, wanted.token).catalogue())
    shuffled = (
        sorted(problems, key=lambda problem: stable_hash(wanted.seed, problem.problem_id))
        for problems in _by_task(catalogue, tasks, wanted)
    )
    return list(filter(None, chain.from_iterable(zip_longest(*shuffled))))[: wanted.limit]


def _by_task(catalogue: ProblemIndex, tasks: Tasks, wanted: _Wanted) -> list[Sequence[ProblemInfo]]:
    """A named task must have problems that match. With None, any one task will do."""
    filters = (wanted.difficulty, wanted.category)
    if tasks is None:
        found = catalogue.require(None, wanted.split or "train", *filters)
        return [[p for p in found if p.task_id == task] for task in sorted(catalogue.tasks)]
    if not (names := sorted({tasks} if isinstance(tasks, str) else set(tasks))):
        raise BadInputError("The list of tasks is empty. Name some, or pass None for all.")
    return [
        catalogue.require(name, wanted.split or catalogue.default_split(name), *filters)
        for name in names
    ]


def rows(
    tasks: Tasks = None,
    split: Split | None = None,
    *,
    hints: bool = True,
    system: str | None = None,
    **filters: Unpack[Filters],
) -> list[Row]:
    """A row for each problem, whose `prompt` is chat messages that start with any `system` text."""
    problems = choose(tasks, split, **filters)
    api = shared_api(filters.get("url"), filters.get("token"))
    opening = [{"role": "system", "content": system}] if system else []
    return [
        Row(
            prompt=[*opening, {"role": "user", "content": prompt}],
            problem_id=problem.problem_id,
            task_id=problem.task_id,
            difficulty=problem.difficulty,
            hints=hints,
        )
        for problem, prompt in zip(problems, wait(_prompts(api, problems, hints)), strict=True)
    ]


async def _prompts(api: Api, problems: Sequence[ProblemInfo], hints: bool) -> list[str]:
    """They come from the server that will grade them, whose version may not be ours."""
    prompts: list[str] = []
    for start in range(0, len(problems), _AT_ONCE):
        batch = problems[start : start + _AT_ONCE]
        resets = (api.reset(problem_id=problem.problem_id, hints=hints) for problem in batch)
        prompts += [reply.observation.prompt for reply in await asyncio.gather(*resets)]
    return prompts
