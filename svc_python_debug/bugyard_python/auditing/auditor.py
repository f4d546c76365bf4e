"""The Python domain's part of `bugyard audit`."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace

from bugyard_python.auditing import non_answers
from bugyard_python.auditing.project_auditor import ProjectAuditor
from bugyard_python.auditing.rewrites import REWRITES
from bugyard_python.authoring.choosing import MIN_HIDDEN
from bugyard_python.bank.catalogue import current_record
from bugyard_python.bank.problem import Problem
from bugyard_python.domain import PythonDomain
from bugyard_python.grading.running import Runner
from bugyard_python.runtime.values import canonical, encode, raised, show
from bugyard_shared.auditors import ByTask
from bugyard_shared.contract import Verdict
from bugyard_shared.domain import Auditor, Domain, Finding
from bugyard_shared.seeding import stable_hash

# The bank is large, so each of its problems gets a different part of the panel.
_NON_ANSWERS_EACH, _REWRITES_EACH = 4, 2
Replies = Mapping[str, Callable[[Problem], str]]


class PythonAuditor:
    def __init__(self, domain: PythonDomain) -> None:
        self._domain = domain
        self._timed: set[str] = set()

    async def non_answers(self, problem_id: str) -> Mapping[str, str]:
        drawn = self._draw(non_answers.OTHERS, _NON_ANSWERS_EACH, problem_id)
        panel = {"unchanged": non_answers.unchanged, **non_answers.FREE, **drawn}
        return {name: make(self._domain.problem(problem_id)) for name, make in panel.items()}

    async def rewrites(self, problem_id: str) -> Mapping[str, str]:
        panel = self._draw(REWRITES, _REWRITES_EACH, problem_id)
        return {name: make(self._domain.problem(problem_id)) for name, make in panel.items()}

    def _draw(self, panel: Replies, count: int, problem_id: str) -> Replies:
        if self._domain.is_imported(problem_id):
            return panel
        names = sorted(panel, key=lambda name: stable_hash(problem_id, name))
        return {name: panel[name] for name in names[:count]}

    async def inspect(self, problem_id: str) -> Sequence[Finding]:
        problem = self._domain.problem(problem_id)
        findings = list(_findings(problem))
        if not self._domain.is_imported(problem_id):
            findings += _bank_findings(problem)
        if problem.speed and problem.function_name not in self._timed:
            self._timed.add(problem.function_name)
            findings += await self._speed_findings(problem)
        return findings

    async def _speed_findings(self, problem: Problem) -> list[Finding]:
        """Once for each program, since it costs a timeout."""
        slow = current_record(problem.function_name).heading.slow_listing or ""
        runner = Runner(self._domain.sandbox, replace(problem, code=slow), [slow])
        if (verdict := await self._domain.gate.judge(runner)) is Verdict.TIMEOUT:
            return []
        return [Finding(2, f"the right but slow version gets '{verdict}' on the large input")]

    async def fingerprint(self, problem_id: str) -> str:
        problem = self._domain.problem(problem_id)
        large = [problem.speed.make_case()] if problem.speed else []
        cases = [*problem.hidden, *large, *problem.shown]
        return "\n".join(f"{case.call('')} {show(case.expected)}" for case in cases)

    def chance(self, task_id: str) -> float | None:
        return None


def _findings(problem: Problem) -> Iterator[Finding]:
    scored = {canonical(encode(case.arguments)) for case in problem.hidden}
    if any(canonical(encode(case.arguments)) in scored for case in problem.shown):
        yield Finding(4, "a shown case is also scored")
    if not problem.description:
        yield Finding(3, "it has no specification")
    for error in sorted({raised(case.expected) or "" for case in problem.hidden}):
        if error not in problem.description + problem.code:
            yield Finding(3, f"a hidden case expects {error}, which the prompt does not mention")


def _bank_findings(problem: Problem) -> Iterator[Finding]:
    if len(problem.hidden) < MIN_HIDDEN:
        yield Finding(2, f"it has only {len(problem.hidden)} hidden cases")
    if 2 * problem.passed > len(problem.hidden):
        yield Finding(2, "fewer than half of the hidden cases expose the bug")
    if not problem.symptoms:
        yield Finding(3, "no shown case exposes the bug")


def auditor_for(domain: Domain) -> Auditor:
    assert isinstance(domain, PythonDomain)
    projects = {task.task_id: ProjectAuditor(domain.projects) for task in domain.projects.tasks}
    return ByTask(PythonAuditor(domain), projects)
