"""What there is to play: the tasks, their schemas and OpenEnv's Task API."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from fastapi import APIRouter, Request, Response

from bugyard_gateway.gateway import gateway_of
from bugyard_gateway.routes.plain import BODY_ERRORS, PlainRoute, errors, json_response
from bugyard_gateway.schemas import Schemas, schemas_for
from bugyard_gateway.wire.catalogue import (
    ANSWERED,
    IN_WORKSPACES,
    IndexRequest,
    OneProblem,
    ProblemCount,
    ProblemList,
    RangeRequest,
    SplitRequest,
    TaskEntry,
    TaskList,
)
from bugyard_shared.contract import DIFFICULTIES, SPLITS, ProblemInfo, Split, TaskInfo
from bugyard_shared.selection import pick

gets = APIRouter(tags=["Catalogue"], responses=errors(401))
posts = APIRouter(route_class=PlainRoute, tags=["Catalogue"], responses=BODY_ERRORS)
"""The Task API, to be served under the name of each environment."""


@gets.get("/tasks")
async def tasks(request: Request) -> TaskList:
    """Every task, with counts of its problems."""
    directory = gateway_of(request).directory
    await directory.settled()
    index = directory.index
    entries = [_entry(task, index.matching(task.task_id)) for task in index.tasks.values()]
    return TaskList(tasks=entries, complete=directory.complete)


@gets.get("/schema")
async def schema(request: Request) -> Schemas:
    """JSON Schemas of the action, the state, and the observation with every domain's fields."""
    directory = gateway_of(request).directory
    await directory.settled()
    return schemas_for([domain.catalogue for _, domain in sorted(directory.domains.items())])


@gets.get("/list_environments")
async def list_environments(request: Request) -> list[str]:
    """The names under which the Task API lists problems. Workspace tasks have their own."""
    directory = gateway_of(request).directory
    await directory.settled()
    has_workspaces = any(task.workspace for task in directory.index.tasks.values())
    return [ANSWERED, *[IN_WORKSPACES] * has_workspaces]


@gets.get(f"/{ANSWERED}/splits")
@gets.get(f"/{IN_WORKSPACES}/splits")
async def splits() -> list[dict[str, str]]:
    return [{"name": split, "type": split} for split in SPLITS]


@posts.post("/tasks", response_model=ProblemList)
async def split_problems(request: Request, body: SplitRequest) -> Response:
    """Every problem of a split, in the order that `index` counts."""
    return await problem_range(request, RangeRequest(split=body.split))


@posts.post("/num_tasks", response_model=ProblemCount)
async def problem_count(request: Request, body: SplitRequest) -> Response:
    return json_response(ProblemCount(num_tasks=len(await _problems(request, body.split))))


@posts.post("/task", response_model=OneProblem, responses=errors(404))
async def problem_at(request: Request, body: IndexRequest) -> Response:
    problem = pick(await _problems(request, body.split), body.index, None)
    return json_response({"task": _numbered(problem, body.index)})


@posts.post("/task_range", response_model=ProblemList)
async def problem_range(request: Request, body: RangeRequest) -> Response:
    """The problems from `start` up to `stop`, as a Python slice takes them."""
    problems = await _problems(request, body.split)
    positions = range(len(problems))[body.start : body.stop]
    entries = [_numbered(problems[position], position) for position in positions]
    return json_response({"tasks": entries, "env_name": _environment(request)})


async def _problems(request: Request, split: Split) -> Sequence[ProblemInfo]:
    index = await gateway_of(request).directory.index_for(None)
    if _environment(request) == IN_WORKSPACES:
        return index.in_workspaces(split)
    return index.matching(split=split)


def _environment(request: Request) -> str:
    return request.url.path.split("/")[-2]


def _numbered(problem: ProblemInfo, index: int) -> dict[str, Any]:
    return problem.model_dump() | {"index": index}


def _entry(task: TaskInfo, problems: Sequence[ProblemInfo]) -> TaskEntry:
    splits = Counter(problem.split for problem in problems)
    difficulties = Counter(problem.difficulty for problem in problems)
    categories = Counter(problem.category for problem in problems if problem.category)
    return TaskEntry(
        **vars(task),
        splits={split: splits[split] for split in SPLITS},
        difficulties={level: difficulties[level] for level in DIFFICULTIES if difficulties[level]},
        levels=dict(sorted(Counter(p.level for p in problems if p.level).items())),
        categories=dict(sorted(categories.items())),
    )
