"""A domain as the gateway and the command line use it: checked ids, versions and whole prompts."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from bugyard_shared.contract import (
    ANSWER_TOOLS,
    CallReply,
    CallRequest,
    Catalogue,
    DescribeRequest,
    Description,
    Grade,
    GradeReply,
    GradeRequest,
    ProbeReply,
    ProbeRequest,
    ProblemRequest,
    ScoreItem,
    ScoreReply,
    ScoreRequest,
    ScoreResult,
    TaskInfo,
    ToolInfo,
    task_of,
)
from bugyard_shared.domain import DomainSpec, ReadingDomain
from bugyard_shared.errors import BadInputError, ConflictError
from bugyard_shared.follow_ups import after_attempt, after_probe
from bugyard_shared.packs import load_packs
from bugyard_shared.sandbox.pool import Sandbox
from bugyard_shared.selection import ProblemIndex
from bugyard_shared.serving import as_reportable
from bugyard_shared.settings import SandboxSettings
from bugyard_shared.sharing import SharedGrades
from bugyard_shared.text import clip
from bugyard_shared.workspace.problem import WorkspaceDomain, WorkspaceProblem
from bugyard_shared.workspace.prompts import describe
from bugyard_shared.workspace.turns import take_turn

_MAX_PROBE_CHARS = 4000


class Service:
    """An opened domain. Its sandbox must be entered before anything runs in it."""

    def __init__(
        self,
        spec: DomainSpec,
        settings: SandboxSettings,
        packs: Path | None,
        grade_cache_mb: int = 0,
    ) -> None:
        self.spec = spec
        self._grades = SharedGrades(grade_cache_mb)
        self.sandbox = Sandbox(spec.runtime, settings)
        self.domain = spec.open(
            self.sandbox,
            [pack for kind in (spec.name, *spec.pack_kinds) for pack in load_packs(packs, kind)],
        )
        self._reader = (
            self.domain if grade_cache_mb and isinstance(self.domain, ReadingDomain) else None
        )
        tasks = (_with_probe(task, spec.probe) for task in self.domain.tasks())
        self.index = ProblemIndex(tasks, self.domain.problems())
        if len(self.index.tasks) < len(self.domain.tasks()):
            raise BadInputError(f"A pack in {packs} has the name of a built-in task. Rename it.")

    def catalogue(self) -> Catalogue:
        return Catalogue(
            domain=self.spec.name,
            tasks=list(self.index.tasks.values()),
            problems=list(self.index.problems.values()),
            fields_schema=self.spec.fields.model_json_schema(mode="serialization"),
        )

    async def describe(self, request: DescribeRequest) -> Description:
        if self._task_for(request).workspace:
            return describe(await self._workspace(request), request.calls_left)
        return await self.domain.describe(request.problem_id, hints=request.hints)

    async def grade(self, request: GradeRequest) -> GradeReply:
        problem = await self.describe(request)
        grade = await self._grade(request.problem_id, request.content, explain=True)
        return GradeReply(
            grade=grade,
            prompt=after_attempt(problem, request.content, grade),
            fields=problem.fields | grade.fields,
        )

    async def _grade(self, problem_id: str, content: str, *, explain: bool) -> Grade:
        """Equal replies share a grade, and so do equal answers among other words."""

        async def grade_reply() -> Grade:
            if not self._reader or self.index.tasks[task_of(problem_id)].workspace:
                return await self.domain.grade(problem_id, content, explain=explain)
            answer = await self._reader.find_answer(problem_id, content)
            key = ("answer", problem_id, explain, answer.key)
            return await self._grades.get(key, lambda: answer.grade(explain))

        return await self._grades.get(("reply", problem_id, explain, content), grade_reply)

    async def probe(self, request: ProbeRequest) -> ProbeReply:
        if self._task_for(request).workspace:
            raise BadInputError("A workspace task has no probes of its own. Use /call.")
        problem = await self.describe(request)
        said = await self.domain.probe(request.problem_id, request.content, current=request.current)
        return ProbeReply(
            output=clip(said, _MAX_PROBE_CHARS),
            prompt=after_probe(problem, request.content, said),
        )

    async def call(self, request: CallRequest) -> CallReply:
        return await take_turn(await self._workspace(request), request, self.sandbox, self._grades)

    async def _workspace(self, request: ProblemRequest) -> WorkspaceProblem:
        task = self._task_for(request)
        if not (task.workspace and isinstance(self.domain, WorkspaceDomain)):
            raise BadInputError(f"'{task.task_id}' is not a workspace task.")
        return await self.domain.workspace(request.problem_id)

    async def score(self, request: ScoreRequest) -> ScoreReply:
        """Grade a batch, a few items at a time, so that it never fills the queue by itself.

        A task version that this replica lacks fails the whole batch, so that another can take it.
        """
        for item in request.items:
            if item.task_version:
                self._task_for(item)
        results = [ScoreResult()] * len(request.items)
        pending = enumerate(request.items)

        async def work() -> None:
            for position, item in pending:
                results[position] = await self._score_one(item)

        await asyncio.gather(*(work() for _ in range(self.sandbox.settings.workers)))
        return ScoreReply(results=results)

    async def _score_one(self, item: ScoreItem) -> ScoreResult:
        try:
            task = self._task_for(item)
            grade = await self._grade(item.problem_id, item.content, explain=False)
        except Exception as error:  # noqa: BLE001 - one item's failure must not lose the others
            return ScoreResult(error=str(as_reportable(error)))
        return ScoreResult(
            score=grade.score,
            solved=grade.solved,
            verdict=grade.verdict,
            reward_parts=grade.reward_parts,
            task_version=task.version,
        )

    def _task_for(self, request: ProblemRequest) -> TaskInfo:
        task = self.index.tasks.get(task_of(request.problem_id))
        if task and request.task_version not in (None, task.version):
            raise ConflictError(
                f"This replica has version {task.version} of '{task.task_id}', "
                f"not {request.task_version}."
            )
        return self.index.tasks[self.index.problem(request.problem_id).task_id]


@asynccontextmanager
async def open_service(
    spec: DomainSpec, packs: Path | None = None, settings: SandboxSettings | None = None
) -> AsyncIterator[Service]:
    """A service in this process, with its sandbox running."""
    service = Service(spec, settings or SandboxSettings.load(), packs)
    async with service.sandbox:
        yield service


def answer_tools(about_probe: str) -> list[ToolInfo]:
    """`probe` and `submit`, for a task that says what its probe runs and has loaded."""
    probe, submit = ANSWER_TOOLS
    description = f"{probe.description} {about_probe}".rstrip()
    return [probe.model_copy(update={"description": description}), submit]


def _with_probe(task: TaskInfo, about_probe: str) -> TaskInfo:
    """A task that declares no tools of its own takes its domain's words for the probe."""
    if task.tools != list(ANSWER_TOOLS):
        return task
    return task.model_copy(update={"tools": answer_tools(about_probe)})
