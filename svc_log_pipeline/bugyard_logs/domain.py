"""The log pipeline domain: repair a parser that broke in production."""

from collections import OrderedDict
from collections.abc import Sequence
from functools import lru_cache

from bugyard_logs import feedback, grading, prompt
from bugyard_logs.bank.building import build
from bugyard_logs.bank.incidents import all_incidents
from bugyard_logs.bank.model import ACCESS, APP, TRACES
from bugyard_logs.fields import LogFields
from bugyard_logs.packs import StoredProblem
from bugyard_logs.problem import Problem
from bugyard_logs.trial import try_out
from bugyard_shared.contract import Description, Difficulty, Grade, ProblemInfo, TaskInfo, Verdict
from bugyard_shared.domain import DomainSpec
from bugyard_shared.extraction import candidates
from bugyard_shared.packs import Pack
from bugyard_shared.sandbox.pool import Sandbox
from bugyard_shared.text import fenced

_VERSION = "1"
_ATTEMPTS = 5
_CACHED_PROBLEMS, _CACHED_DESCRIPTIONS = 96, 256
_TASKS: dict[str, tuple[Difficulty, str]] = {
    ACCESS: ("easy", "Repair a web or load-balancer access log parser after its format drifted."),
    APP: ("medium", "Repair an application log parser whose stream now mixes several formats."),
    TRACES: ("hard", "Repair a trace parser: recover corrupted spans, and reject the rest."),
}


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
        self._descriptions: OrderedDict[str, Description] = OrderedDict()

    def problem(self, problem_id: str) -> Problem:
        return self._imported.get(problem_id) or self._built(problem_id)

    def tasks(self) -> list[TaskInfo]:
        built_in = [_task(task_id, text, _VERSION) for task_id, (_, text) in _TASKS.items()]
        return built_in + [
            _task(p.name, "Repair the parser of an imported log.", f"{_VERSION}-{p.digest}", True)
            for p in self._packs
        ]

    def problems(self) -> list[ProblemInfo]:
        built_in = [
            ProblemInfo(
                problem_id=problem_id,
                task_id=incident.format.task_id,
                split=incident.source.split,
                difficulty=_TASKS[incident.format.task_id][0],
                category=incident.format.name,
                source=incident.source.name,
            )
            for problem_id, incident in self.incidents.items()
        ]
        return built_in + [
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

    async def describe(self, problem_id: str, *, hints: bool) -> Description:
        """There are no hints in this domain: the sample and the specification are the problem."""
        description = self._descriptions.pop(problem_id, None)
        if description is None:
            problem = self.problem(problem_id)
            program = {"candidates": [problem.parser]}
            trial = await try_out(problem, program, self.sandbox, spare=False)
            description = prompt.describe(problem, trial)
        self._descriptions[problem_id] = description
        if len(self._descriptions) > _CACHED_DESCRIPTIONS:
            self._descriptions.popitem(last=False)
        return description

    async def grade(self, problem_id: str, content: str, *, explain: bool) -> Grade:
        problem = self.problem(problem_id)
        attempt = await grading.attempt(problem, content, self.sandbox)
        grade = grading.score(problem, attempt)
        if explain:
            trial = None
            if "code" in attempt.found and attempt.verdict is not Verdict.OK:
                trial = await try_out(problem, attempt.found, self.sandbox, spare=True)
            grade.feedback, grade.fields = feedback.explain(problem, attempt, trial)
        return grade

    async def probe(self, problem_id: str, content: str, *, current: str | None) -> str:
        """Try the reply's parser on the sample; if it holds none, the current one."""
        problem = self.problem(problem_id)
        program = {"candidates": [*candidates(content), current or problem.parser]}
        trial = await try_out(problem, program, self.sandbox, spare=False)
        return feedback.probe_report(problem, trial)

    async def solution(self, problem_id: str) -> str:
        return fenced(self.problem(problem_id).make_reference(), "python")


def _task(task_id: str, description: str, version: str, pack: bool = False) -> TaskInfo:
    return TaskInfo(
        task_id=task_id,
        domain="logs",
        description=description,
        scoring=grading.SCORING,
        max_steps=_ATTEMPTS,
        version=version,
        pack=pack,
    )


SPEC = DomainSpec(name="logs", runtime="bugyard_logs.runtime", fields=LogFields, open=LogDomain)
