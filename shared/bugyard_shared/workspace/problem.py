"""What a domain provides for a workspace task, and the reward that all such tasks share."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol, runtime_checkable

from bugyard_shared.contract import MAX_CALLS, Grade, Part, TaskInfo, ToolInfo, Verdict
from bugyard_shared.workspace.calls import Arguments
from bugyard_shared.workspace.file_tools import Edit, Search, Submit, View
from bugyard_shared.workspace.files import Workspace

MAX_STATEMENT_CHARS = 9000
_FAULTS_WEIGHT = 0.8
Tools = Sequence[type[Arguments]]


class WorkspaceProblem(Protocol):
    """One problem. Every method is a pure function of its arguments."""

    @property
    def statement(self) -> str:
        """What is wrong and what to do, within `MAX_STATEMENT_CHARS`. It teaches no tool."""

    @property
    def fields(self) -> Mapping[str, Any]: ...

    @property
    def start(self) -> Workspace:
        """The files that the model may see, unchanged."""

    @property
    def tools(self) -> Tools:
        """The task's own tools, among them `run(code)`."""

    async def use(self, call: Arguments, workspace: Workspace) -> str:
        """The output of one of those, from visible data only. May raise MistakeError."""

    async def grade(self, workspace: Workspace) -> Grade:
        """Grade a workspace that has changes. Its feedback holds no text from hidden checks."""


@runtime_checkable
class WorkspaceDomain(Protocol):
    """What a `Domain` adds if any of its tasks is a workspace task."""

    async def workspace(self, problem_id: str) -> WorkspaceProblem: ...


def all_tools(own: Tools) -> Tools:
    return (View, Search, Edit, *own, Submit)


def workspace_task(
    task_id: str,
    domain: str,
    description: str,
    version: str,
    own: Tools,
    *,
    pack: bool = False,
    generated: bool = False,
) -> TaskInfo:
    return TaskInfo(
        task_id=task_id,
        domain=domain,
        description=description,
        scoring=(
            f"1 when every check passes, visible and hidden. Otherwise {_FAULTS_WEIGHT} × the "
            "share of faults mended, halved if a check that passed at the start now fails."
        ),
        max_steps=1,
        version=version,
        pack=pack,
        generated=generated,
        workspace=True,
        max_calls=MAX_CALLS,
        tools=[ToolInfo.of(tool) for tool in all_tools(own)],
    )


def workspace_grade(verdict: Verdict, mended: float = 0.0, *, regressed: bool = False) -> Grade:
    """`mended` is the share of the faults whose own checks pass."""
    return Grade.weighted(
        verdict,
        faults=Part(_FAULTS_WEIGHT, mended),
        all_checks=Part(1 - _FAULTS_WEIGHT, 1.0, paid=verdict is Verdict.OK),
        regression=Part(-_FAULTS_WEIGHT / 2, mended, paid=regressed),
    )
