"""The Python debugging domain: built-in problems and packs, behind the shared contract."""

from collections.abc import Sequence
from functools import lru_cache, partial

from bugyard_python import prompts
from bugyard_python.bank.catalogue import build_problem, list_problems
from bugyard_python.bank.packs import StoredProblem
from bugyard_python.bank.problem import Problem
from bugyard_python.fields import PythonFields
from bugyard_python.grading.feedback import explain as explain_attempt
from bugyard_python.grading.probes import run_probe
from bugyard_python.grading.running import Runner, ShownRun
from bugyard_python.grading.scoring import Assessment, assess
from bugyard_python.grading.speed import SpeedGate
from bugyard_python.tasks import BUILT_IN, task_info
from bugyard_python.workspace.projects import Projects
from bugyard_shared.contract import MAX_CALLS, Description, Grade, ProblemInfo, TaskInfo, Verdict
from bugyard_shared.domain import Answer, DomainSpec
from bugyard_shared.packs import Pack
from bugyard_shared.sandbox.pool import Sandbox
from bugyard_shared.text import encodable, fenced
from bugyard_shared.workspace.problem import WorkspaceProblem
from bugyard_shared.workspace.prompts import describe
from bugyard_shared.workspace.turns import grade_patch
from bugyard_shared.wrappings import answers

_PROBLEMS_KEPT = 256


class PythonDomain:
    def __init__(self, sandbox: Sandbox, packs: Sequence[Pack]) -> None:
        self.sandbox, self.gate = sandbox, SpeedGate()
        self._tasks = list(BUILT_IN)
        self._infos = {info.problem_id: info for info in list_problems()}
        self._imported: dict[str, StoredProblem] = {}
        self.projects = Projects(sandbox, [pack for pack in packs if pack.kind == "project"])
        for pack in packs:
            if pack.kind == "python":
                self._add(pack)
        self.problem = lru_cache(_PROBLEMS_KEPT)(self._build)
        self._description = lru_cache(_PROBLEMS_KEPT)(self._describe)

    def _add(self, pack: Pack) -> None:
        self._tasks.append(task_info(pack.name, "Fix an imported Python function.", pack.digest))
        for stored in pack.parse(StoredProblem.model_validate):
            self._imported[stored.problem_id] = stored
            self._infos[stored.problem_id] = ProblemInfo(
                problem_id=stored.problem_id,
                task_id=pack.name,
                split=pack.split,
                difficulty="medium",
                category=stored.category,
                source=stored.source,
            )

    def _build(self, problem_id: str) -> Problem:
        stored = self._imported.get(problem_id)
        return stored.problem() if stored else build_problem(self._infos[problem_id])

    def _describe(self, problem_id: str, hints: bool) -> Description:
        return prompts.describe(self.problem(problem_id), hints=hints)

    def is_imported(self, problem_id: str) -> bool:
        return problem_id in self._imported

    def tasks(self) -> Sequence[TaskInfo]:
        return [*self._tasks, *self.projects.tasks]

    def problems(self) -> Sequence[ProblemInfo]:
        return [*self._infos.values(), *self.projects.infos]

    async def workspace(self, problem_id: str) -> WorkspaceProblem:
        return self.projects.problem(problem_id)

    async def describe(self, problem_id: str, *, hints: bool) -> Description:
        if problem_id in self.projects:
            return describe(self.projects.problem(problem_id), MAX_CALLS)
        return self._description(problem_id, hints)

    async def grade(self, problem_id: str, content: str, *, explain: bool) -> Grade:
        if problem_id in self.projects:
            return await grade_patch(self.projects.problem(problem_id), encodable(content))
        return await (await self.find_answer(problem_id, content)).grade(explain)

    async def find_answer(self, problem_id: str, content: str) -> Answer:
        texts = answers(encodable(content))  # A lone surrogate cannot be echoed.
        runner = Runner(self.sandbox, self.problem(problem_id), texts)
        return Answer((await runner.read()).key, partial(self._grade, runner))

    async def _grade(self, runner: Runner, explain: bool) -> Grade:
        assessment = await assess(runner, self.gate)
        grade = assessment.grade()
        if explain:
            shown = await runner.shown() if _needs_examples(assessment) else ShownRun()
            grade.feedback, grade.fields = explain_attempt(assessment, shown)
        return grade

    async def probe(self, problem_id: str, content: str, *, current: str | None) -> str:
        return await run_probe(self.sandbox, self.problem(problem_id), content)

    async def solution(self, problem_id: str) -> str:
        if problem_id in self.projects:
            return self.projects.problem(problem_id).solution
        return fenced(self.problem(problem_id).solution, "python")


def _needs_examples(assessment: Assessment) -> bool:
    has_run = assessment.run.flaws is not None
    return has_run and assessment.verdict is not Verdict.OK and not assessment.failed_only_at_scale


SPEC = DomainSpec(
    name="python",
    runtime="bugyard_python.runtime.jobs",
    fields=PythonFields,
    open=PythonDomain,
    pack_kinds=("project",),
    probe="It runs Python with the problem's broken code loaded, not your last attempt, and shows "
    "what it prints.",
)
