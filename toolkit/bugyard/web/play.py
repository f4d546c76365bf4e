"""The Play screen: choosing a problem, and showing it before any episode exists."""

import secrets
from collections.abc import Sequence
from typing import Any

from fastapi import APIRouter, Request

from bugyard.web.addresses import Query, address, choice_in, level_in, name_in, seed_in
from bugyard.web.browsing import Browser
from bugyard.web.calls import fields_of
from bugyard.web.editors import editor_for
from bugyard.web.prompts import statement
from bugyard.web.rendering import Screen, render
from bugyard.web.snippets import Requests
from bugyard.web.visit import Visit, Visitor
from bugyard_gateway.wire import Observation
from bugyard_gateway.wire.catalogue import TaskEntry
from bugyard_shared.contract import SPLITS, task_of
from bugyard_shared.errors import NotFoundError, UnavailableError
from bugyard_shared.text import clip
from bugyard_shared.workspace.calls import FORM

_RANDOM_SEEDS = 100_000
router = APIRouter()


@router.get("/screens/")
@router.get("/screens/play")
async def play(request: Request, visit: Visitor) -> Screen:
    """A problem that cannot be had leaves the choices, so that another can be."""
    if not (tasks := await visit.api.tasks()):
        raise UnavailableError("No service has answered yet.")
    query = request.query_params
    problem_id = name_in(query, "problem")
    named = task_of(problem_id) if problem_id else name_in(query, "task")
    task = _task(tasks, named)
    choice = {"problem": problem_id} if problem_id else _choice(task, query)
    shown = {"tasks": tasks, "task": task, "choice": choice, "bench": "", "failure": ""}
    try:
        if named not in (None, task.task_id):
            raise NotFoundError(f"This server has no task '{clip(str(named), 60)}'.")
        reset = {name: choice.get(name) for name in ("split", "level", "seed")}
        first = await visit.preview(task_id=task.task_id, problem_id=problem_id, **reset)
        shown["choice"] = choice | {"split": first.split, "level": first.observation.level}
        shown["bench"] = await _bench(visit, task, first.observation)
    except (NotFoundError, UnavailableError) as error:
        shown["failure"] = str(error)
    here = address("/web/play", **choice)
    return Screen(title=task.task_id, address=here, html=render("play.html", **shown, here=here))


def _task(tasks: Sequence[TaskEntry], named: str | None) -> TaskEntry:
    """The named task, or else the one that is quickest to take in."""
    return min(tasks, key=lambda t: (t.task_id != named, t.workspace, t.domain != "python"))


def _choice(task: TaskEntry, query: Query) -> dict[str, Any]:
    """A split or level that was chosen for another task gives way to one that this task has."""
    split, level = choice_in(query, "split", SPLITS), level_in(query)
    splits = [name for name, count in task.splits.items() if count]
    return {
        "task": task.task_id,
        "split": split if split in splits else next(iter(splits), None),
        "level": level if level in task.levels else min(task.levels, default=None),
        "seed": secrets.randbelow(_RANDOM_SEEDS) if "random" in query else seed_in(query),
    }


async def _bench(visit: Visit, task: TaskEntry, seen: Observation) -> str:
    editor = editor_for(task.domain, seen)
    content = FORM if task.workspace else editor.draft
    requests = Requests(visit.origin, visit.has_token, {"problem_id": seen.problem_id}, content)
    shown = {"task": task, "seen": seen, "done": False, "editor": editor, "requests": requests}
    if not task.workspace:
        return render("bench_answer.html", **shown)
    listing = await Browser(visit, seen.problem_id).listing()
    forms = [(tool, list(fields_of(tool))) for tool in task.tools if tool.name != "submit"]
    first = _first_file(listing.paths, statement(seen.prompt))
    return render("bench_workspace.html", **shown, listing=listing, forms=forms, first=first)


def _first_file(paths: Sequence[str], told: str) -> str:
    """The module that the problem names, or else the README."""
    named = [path for path in paths if path.endswith(".py") and f"`{path}`" in told]
    return min(named or paths, key=lambda path: not path.startswith("README"), default="")
