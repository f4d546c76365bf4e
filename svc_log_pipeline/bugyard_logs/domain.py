"""The log pipeline domain: repair a parser or an ingest package that broke in production."""

from collections.abc import Sequence
from functools import lru_cache, partial

from bugyard_logs import prompts
from bugyard_logs.bank.building import build
from bugyard_logs.bank.incidents import all_incidents
from bugyard_logs.bank.packs import StoredProblem
from bugyard_logs.bank.problem import Problem
from bugyard_logs.fields import LogFields
from bugyard_logs.grading import feedback, scoring
from bugyard_logs.grading.tryouts import try_out
from bugyard_logs.tasks import BUILT_IN, difficulty_of, pack_task
from bugyard_logs.workspace.material import Material
from bugyard_logs.workspace.problem import IngestProblem
from bugyard_logs.workspace.task import INGEST, TASK, listed_problems
from bugyard_shared.caching import Cache
from bugyard_shared.contract import (
    MAX_CALLS,
    Description,
    Grade,
    ProblemInfo,
    TaskInfo,
    Verdict,
    task_of,
)
from bugyard_shared.domain import Answer, DomainSpec
from bugyard_shared.packs import Pack
from bugyard_shared.reading import Reading
from bugyard_shared.sandbox.pool import Sandbox
from bugyard_shared.text import fenced
from bugyard_shared.workspace.prompts import describe
from bugyard_shared.workspace.python_tools import Run
from bugyard_shared.workspace.turns import grade_patch
from bugyard_shared.wrappings import answers

_CACHED_PROBLEMS, _CACHED_DESCRIPTIONS = 96, 256


class LogDomain:
    def __init__(self, sandbox: Sandbox, packs: Sequence[Pack]) -> None:
        self.sandbox, self._packs = sandbox, packs
        self.incidents = {incident.problem_id: incident for incident in all_incidents()}
        self._imported = {
            stored.problem_id: stored.problem()
            for pack in packs
            for stored in pack.parse(StoredProblem.model_validate)
        }
        self._built = lru_cache(_CACHED_PROBLEMS)(lambda id_: build(self.incidents[id_]))
        self._descriptions = Cache[str, Description](_CACHED_DESCRIPTIONS)
        self._material = Material(sandbox)

    def problem(self, problem_id: str) -> Problem:
        return self._imported.get(problem_id) or self._built(problem_id)

    async def workspace(self, problem_id: str) -> IngestProblem:
        visible = await self._material.visible(problem_id)
        return IngestProblem(problem_id, visible, self._material, self.sandbox)

    def tasks(self) -> list[TaskInfo]:
        return [*BUILT_IN, TASK, *map(pack_task, self._packs)]

    def problems(self) -> list[ProblemInfo]:
        built_in = [
            ProblemInfo(
                problem_id=problem_id,
                task_id=incident.format.task_id,
                split=incident.source.split,
                difficulty=difficulty_of(incident.format.task_id),
                category=incident.format.name,
                source=incident.source.name,
            )
            for problem_id, incident in self.incidents.items()
        ]
        imported = [
            ProblemInfo(
                problem_id=record["problem_id"],
                task_id=pack.name,
                split=pack.split,
                difficulty="medium",
                category=None,
                source=pack.name,
            )
            for pack in self._packs
            for record in pack.problems
        ]
        return [*built_in, *listed_problems(), *imported]

    async def describe(self, problem_id: str, *, hints: bool) -> Description:
        """There are no hints in this domain: the sample and the specification are the problem."""
        if task_of(problem_id) == INGEST:
            return describe(await self.workspace(problem_id), MAX_CALLS)
        return await self._descriptions.get(problem_id, lambda: self._describe(problem_id))

    async def _describe(self, problem_id: str) -> Description:
        problem = self.problem(problem_id)
        program = {"candidates": [problem.parser]}
        return prompts.describe(problem, await try_out(problem, program, self.sandbox, spare=False))

    async def grade(self, problem_id: str, content: str, *, explain: bool) -> Grade:
        if task_of(problem_id) == INGEST:
            return await grade_patch(await self.workspace(problem_id), content)
        return await (await self.find_answer(problem_id, content)).grade(explain)

    async def find_answer(self, problem_id: str, content: str) -> Answer:
        problem = self.problem(problem_id)
        reading = await scoring.read_parser(problem, answers(content), self.sandbox)
        return Answer(reading.key, partial(self._grade, problem, reading))

    async def _grade(self, problem: Problem, reading: Reading, explain: bool) -> Grade:
        attempt = await scoring.run_parser(problem, reading, self.sandbox)
        grade = scoring.score(problem, attempt)
        if explain:
            tryout = None
            if "code" in attempt.found and attempt.verdict is not Verdict.OK:
                tryout = await try_out(problem, attempt.found, self.sandbox, spare=True)
            grade.feedback, grade.fields = feedback.explain(problem, attempt, tryout)
        return grade

    async def probe(self, problem_id: str, content: str, *, current: str | None) -> str:
        """Try the reply's parser on the sample; if it holds none, the current one."""
        if task_of(problem_id) == INGEST:
            ingest = await self.workspace(problem_id)
            return await ingest.use(Run(code=content or "pass"), ingest.start)
        problem = self.problem(problem_id)
        for texts in (answers(content), [current or problem.parser]):
            tryout = await try_out(problem, {"candidates": texts}, self.sandbox, spare=False)
            if tryout.found:
                break
        return feedback.probe_report(problem, tryout)

    async def solution(self, problem_id: str) -> str:
        if task_of(problem_id) == INGEST:
            ingest = await self.workspace(problem_id)
            return ingest.patch(ingest.visible.reference)
        return fenced(self.problem(problem_id).make_reference(), "python")


SPEC = DomainSpec(
    name="logs",
    runtime="bugyard_logs.runtime.jobs",
    fields=LogFields,
    open=LogDomain,
    probe="It runs the `parse` that you send, or else your latest parser, on the worked examples, "
    "and shows each result and what it printed.",
)
