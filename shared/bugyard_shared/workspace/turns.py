"""One step in a workspace, as a pure function: (problem, changes, call) → (output, changes)."""

import json
from contextlib import suppress
from dataclasses import dataclass, replace

from pydantic import BaseModel

from bugyard_shared.contract import CallReply, CallRequest, Grade, Verdict
from bugyard_shared.extraction import candidates
from bugyard_shared.sandbox.pool import Sandbox
from bugyard_shared.sharing import SharedGrades
from bugyard_shared.splices import Splice
from bugyard_shared.text import abridge, clip, encodable
from bugyard_shared.workspace import file_tools
from bugyard_shared.workspace.applying import apply_patch
from bugyard_shared.workspace.calls import Arguments, Call, call_in, checked, name_of, read_call
from bugyard_shared.workspace.file_tools import MAX_OUTPUT_CHARS, Edit, Search, Submit, View
from bugyard_shared.workspace.files import MistakeError, Workspace
from bugyard_shared.workspace.problem import WorkspaceProblem, all_tools, workspace_grade
from bugyard_shared.workspace.prompts import Output, prompt_for

_KEPT_OUTPUT_CHARS, _KEPT_OUTPUTS = 13_000, 12
_UNSHARED = SharedGrades()


class Saved(BaseModel):
    """What the gateway stores for an episode. It is a stored format: only add optional fields."""

    changes: dict[str, list[Splice] | None] = {}
    outputs: list[Output] = []


@dataclass
class Turn:
    workspace: Workspace
    call: Arguments | None = None
    output: str = ""
    grade: Grade | None = None


async def take_turn(
    problem: WorkspaceProblem,
    request: CallRequest,
    sandbox: Sandbox,
    grades: SharedGrades = _UNSHARED,
) -> CallReply:
    """The model's mistakes are outputs. Raises UnavailableError when the fault is ours."""
    saved = Saved.model_validate_json(request.workspace or "{}")
    turn = Turn(replace(problem.start, changes=saved.changes))
    try:
        turn.call = checked(_call_of(request), all_tools(problem.tools))
        if isinstance(turn.call, Submit):
            turn.workspace = _with_patch(turn.workspace, turn.call.content)
        elif request.calls_left:
            turn.workspace, turn.output = await _use(problem, turn.call, turn.workspace, sandbox)
        else:
            turn.output = "No calls were left, so that one was not run."
        is_last = isinstance(turn.call, Submit) or not request.calls_left
    except MistakeError as mistake:
        turn.output, is_last = str(mistake), not request.calls_left
    if is_last:
        key = ("workspace", request.problem_id, turn.workspace.changes)
        turn.grade = await grades.get(key, lambda: _grade(problem, turn.workspace))
        turn.output = turn.grade.feedback = f"{turn.output}\n\n{turn.grade.feedback}".strip()
    return _reply(problem, turn, saved.outputs, None if is_last else request.calls_left - 1)


async def grade_patch(problem: WorkspaceProblem, content: str) -> Grade:
    """Grade a reply without an episode. No call is run, though a `submit` call gives its patch."""
    with suppress(MistakeError):
        if (call := call_in(content)) and isinstance(given := checked(call, [Submit]), Submit):
            content = given.content
    try:
        return await _grade(problem, _with_patch(problem.start, content))
    except MistakeError as mistake:
        return workspace_grade(Verdict.BAD_OUTPUT).model_copy(update={"feedback": str(mistake)})


def _call_of(request: CallRequest) -> Call:
    if request.action == "tool":
        return read_call(request.content)
    if request.action == "probe":
        return Call("run", {"code": next(iter(candidates(request.content)), "")})
    content = "" if request.action == "noop" else request.content
    return call_in(content) or Call("submit", {"content": content})


def _with_patch(workspace: Workspace, content: str) -> Workspace:
    try:
        return apply_patch(workspace, content)
    except MistakeError as mistake:
        raise MistakeError(f"The patch does not apply, so nothing changed. {mistake}") from mistake


async def _use(
    problem: WorkspaceProblem, call: Arguments, workspace: Workspace, sandbox: Sandbox
) -> tuple[Workspace, str]:
    match call:
        case Edit():
            return file_tools.edit(workspace, call)
        case View():
            return workspace, file_tools.view(workspace, call)
        case Search():
            return workspace, await file_tools.search(workspace, call, sandbox)
    return workspace, await problem.use(call, workspace)


async def _grade(problem: WorkspaceProblem, workspace: Workspace) -> Grade:
    if not workspace.changes:
        unchanged = {"feedback": "Not solved: the workspace is unchanged."}
        return workspace_grade(Verdict.NO_ANSWER).model_copy(update=unchanged)
    grade = await problem.grade(workspace)
    grade.answer = workspace.diff()
    return grade


def _reply(
    problem: WorkspaceProblem, turn: Turn, earlier: list[Output], calls_left: int | None
) -> CallReply:
    output = abridge(encodable(turn.output), MAX_OUTPUT_CHARS)
    outputs = [*earlier, (_in_short(turn.call), output)][-_KEPT_OUTPUTS:]
    while sum(len(call) + len(text) for call, text in outputs) > _KEPT_OUTPUT_CHARS:
        del outputs[0]
    return CallReply(
        tool=turn.call and name_of(type(turn.call)),
        output=output,
        prompt=prompt_for(problem, turn.workspace.diff(), outputs, calls_left),
        workspace=Saved(changes=dict(turn.workspace.changes), outputs=outputs).model_dump_json(),
        changed_files=sorted(turn.workspace.changes),
        fields=dict(problem.fields),
        grade=turn.grade,
    )


def _in_short(call: Arguments | None) -> str:
    if call is None:
        return "A malformed call"
    given = call.model_dump(exclude_defaults=True).items()
    shown = (f"{name}={clip(json.dumps(value, ensure_ascii=False), 300)}" for name, value in given)
    return f"{name_of(type(call))}({', '.join(shown)})"
