"""What the Play screen's script asks for: an episode, its steps, and a workspace's files."""

from typing import Any, Literal

from fastapi import APIRouter
from pydantic import BaseModel

from bugyard.web.browsing import Browser, Excerpt
from bugyard.web.calls import Rewrite, ShownCall, patch_of
from bugyard.web.diffs import code_in
from bugyard.web.editors import editor_for, probe_of
from bugyard.web.prompts import changes
from bugyard.web.rendering import render
from bugyard.web.snippets import Requests
from bugyard.web.visit import Visitor
from bugyard_gateway.wire import StepReply

LABEL = "playground"
router = APIRouter()


class Problem(BaseModel):
    problem_id: str


class Place(Problem):
    path: str
    start: int = 1


class Seat(BaseModel):
    session_id: str
    address: str | None
    """Of the episode's replay, if the visitor may see it."""


class Move(BaseModel):
    session_id: str
    request_id: str
    """The same in every retry, so that a step whose reply was lost counts once."""


class Answer(Move):
    kind: Literal["submit", "probe"]
    content: str
    experiment: str | None = None
    """What to probe with, if not `content` itself."""
    domain: str
    original: str


class Call(Move):
    tool: str
    arguments: dict[str, Any] = {}
    rewrites: list[Rewrite] = []
    """The editor's changes: one file for `edit` to save, or any for `submit` to take along."""


class Outcome(BaseModel):
    done: bool
    probes_left: int
    """In a workspace, its calls."""
    parts: dict[str, str]
    """New HTML for the elements with these ids."""
    call: str | None = None
    """HTML to add to the list of calls."""
    edit: dict[str, str] | None = None
    changed_files: list[str] = []


@router.post("/start")
async def start(visit: Visitor, problem: Problem) -> Seat:
    reply = await visit.api.reset(problem_id=problem.problem_id, episode_id=LABEL)
    # Until a session is named, a client at this process's address that sends no id gets it.
    state = await visit.api.state(reply.session_id)
    replay = f"/web/episodes/{state.record_id}" if visit.may_view else None
    return Seat(session_id=reply.session_id, address=replay)


@router.post("/answer")
async def answer(visit: Visitor, move: Answer) -> Outcome:
    content = move.content
    if move.experiment is not None:
        content = probe_of(move.domain, move.experiment, code_in(content))
    reply = await visit.api.step(move.session_id, content, move.kind, request_id=move.request_id)
    seen = reply.observation
    reset = {"problem_id": seen.problem_id}
    requests = Requests(visit.origin, visit.has_token, reset, content, move.kind)
    parts = {"snippets": render("snippets.html", requests=requests)}
    if move.kind == "probe":
        return _outcome(reply, **parts, probed=render("probed.html", output=seen.feedback or ""))
    versions = (code_in(move.original), code_in(content)) if move.original else None
    result = render("result.html", reply=reply, versions=versions)
    problem = render(editor_for(move.domain, seen).template, seen=seen)
    return _outcome(reply, **parts, result=result, problem=problem, probed="")


@router.post("/call")
async def call(visit: Visitor, move: Call) -> Outcome:
    arguments = move.arguments
    if move.rewrites:
        is_edit = move.tool == "edit"
        arguments = move.rewrites[0].as_edit() if is_edit else {"content": patch_of(move.rewrites)}
    reply = await visit.api.use(move.session_id, move.tool, arguments, request_id=move.request_id)
    seen = reply.observation
    outcome = _outcome(reply, changes=render("changes.html", patch=changes(seen.prompt)))
    outcome.changed_files = seen.changed_files or []
    if reply.done:
        outcome.parts["result"] = render("result.html", reply=reply, versions=None)
    else:
        shown = ShownCall(move.tool, arguments, seen.feedback or "")
        outcome.call, outcome.edit = render("call.html", shown=shown), shown.edit
    return outcome


@router.post("/file")
async def file(visit: Visitor, place: Place) -> Excerpt:
    return await Browser(visit, place.problem_id).read(place.path, place.start)


@router.post("/new-path")
async def new_path(visit: Visitor, place: Place) -> str:
    return await Browser(visit, place.problem_id).new_path(place.path)


def _outcome(reply: StepReply, **parts: str) -> Outcome:
    parts["status"] = render("status.html", seen=reply.observation, done=reply.done)
    return Outcome(done=reply.done, probes_left=reply.observation.probes_left, parts=parts)
