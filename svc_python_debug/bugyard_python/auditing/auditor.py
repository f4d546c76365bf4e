"""The Python domain's part of `bugyard audit`."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from bugyard_python.auditing import non_answers
from bugyard_python.auditing.project_auditor import ProjectAuditor
from bugyard_python.auditing.rewrites import REWRITES
from bugyard_python.authoring.choosing import MIN_HIDDEN
from bugyard_python.authoring.timing import missing_answers, trials_of
from bugyard_python.bank.catalogue import current_record
from bugyard_python.bank.problem import Problem
from bugyard_python.bank.sources import all_sources
from bugyard_python.bank.timed_answers import timed_answers
from bugyard_python.domain import PythonDomain
from bugyard_python.runtime.values import canonical, encode, raised, show
from bugyard_python.tasks import OPTIMIZE
from bugyard_shared.auditors import ByTask
from bugyard_shared.contract import task_of
from bugyard_shared.domain import Auditor, Domain, Finding
from bugyard_shared.seeding import stable_hash

# The bank is large, so each of its problems gets a different part of the panel.
_NON_ANSWERS_EACH, _REWRITES_EACH = 4, 2
Replies = Mapping[str, Callable[[Problem], str]]


class PythonAuditor:
    def __init__(self, domain: PythonDomain) -> None:
        self._domain = domain
        self._timed: set[tuple[str, str]] = set()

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
        if problem.speed:
            findings += await self._speed_findings(problem_id, problem)
        return findings

    async def _speed_findings(self, problem_id: str, problem: Problem) -> list[Finding]:
        """A program's problems share out its trials. Each runs once, as it may cost a timeout."""
        source = all_sources()[problem.function_name]
        trials, entries = trials_of(source), current_record(source.name).entries
        ids = [entry.problem_id for entry in entries if task_of(entry.problem_id) == OPTIMIZE]
        findings = [Finding(2, missing) for missing in missing_answers(source)]
        for trial in trials[ids.index(problem_id) % len(trials) :: len(ids)]:
            if (source.name, trial.name) not in self._timed:
                self._timed.add((source.name, trial.name))
                if fault := await trial.fault(problem, self._domain.sandbox, self._domain.gate):
                    findings.append(Finding(2 if trial.is_slow else 1, fault))
        return findings

    async def fingerprint(self, problem_id: str) -> str:
        problem = self._domain.problem(problem_id)
        cases = [*problem.hidden, *problem.shown]
        lines = [f"{case.call('')} {show(case.expected)}" for case in cases]
        if problem.speed:
            large, pacers = problem.speed.make_case(), timed_answers(problem.function_name, "pacer")
            lines += [repr(large.arguments), repr(large.expected), *pacers.values()]
        return "\n".join(lines)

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
