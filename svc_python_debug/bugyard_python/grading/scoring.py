"""Scoring a reply: hidden tests, then the quality that is paid once they all pass."""

from collections.abc import Sequence
from dataclasses import dataclass

from bugyard_python.bank.problem import Problem
from bugyard_python.grading.running import HiddenRun, Runner
from bugyard_python.grading.speed import SpeedGate
from bugyard_python.runtime.quality import CHECKS
from bugyard_python.runtime.values import Outcome, is_change, raised
from bugyard_python.tasks import QUALITY_WEIGHT, TESTS_WEIGHT
from bugyard_shared.contract import Grade, Part, Verdict
from bugyard_shared.sandbox.run import Limits

_REPLAY = Limits(cpu_seconds=0.4)


@dataclass(frozen=True)
class Assessment:
    problem: Problem
    run: HiddenRun
    passed: int
    verdict: Verdict

    @property
    def flaws(self) -> dict[str, str]:
        found = self.run.flaws or {}
        return {check: why for check, why in found.items() if check not in self.problem.waived}

    @property
    def quality(self) -> float:
        return 0.0 if self.run.flaws is None else 1 - len(self.flaws) / len(CHECKS)

    @property
    def failed_only_at_scale(self) -> bool:
        return self.verdict is not Verdict.OK and self.passed == len(self.problem.hidden)

    def grade(self) -> Grade:
        rate = self.passed / self.problem.total
        grade = Grade.weighted(
            self.verdict,
            tests=Part(TESTS_WEIGHT, rate),
            quality=Part(QUALITY_WEIGHT, self.quality, paid=self.verdict is Verdict.OK),
        )
        grade.progress, grade.answer = rate, self.run.answer or None
        return grade


async def assess(runner: Runner, gate: SpeedGate) -> Assessment:
    """Raises UnavailableError when the fault is ours. A run that does not finish passes nothing."""
    problem = runner.problem
    run = await runner.scored()
    if run.failure:
        return Assessment(problem, run, 0, run.failure)
    pairs = zip(run.outcomes, problem.hidden, strict=True)
    missed = [(outcome, case) for outcome, case in pairs if not problem.accepts(outcome, case)]
    if not all(case.is_extra for _, case in missed) and await own_tests_accept(
        runner, run.outcomes
    ):
        missed = [(outcome, case) for outcome, case in missed if case.is_extra]
    if wrong := [outcome for outcome, _ in missed]:
        verdict = Verdict.RUNTIME_ERROR if any(map(raised, wrong)) else Verdict.WRONG
        return Assessment(problem, run, len(problem.hidden) - len(wrong), verdict)
    verdict = await gate.judge(runner) if problem.speed else Verdict.OK
    passed = problem.total if verdict is Verdict.OK else len(problem.hidden)
    return Assessment(problem, run, passed, verdict)


async def own_tests_accept(runner: Runner, outcomes: Sequence[Outcome]) -> bool:
    """Whether an imported record's tests pass on these results, in a child without the answer."""
    problem = runner.problem
    if problem.tests is None:
        return False
    pairs = zip(problem.hidden, outcomes, strict=True)
    tested = {case.packed: outcome for case, outcome in pairs if not case.is_extra}
    if any(map(is_change, tested.values())):
        return False
    payload = {
        "solution": problem.solution,
        "name": problem.function_name,
        "tests": problem.tests,
        "cases": list(tested),
        "outcomes": list(tested.values()),
    }
    run = await runner.sandbox.run("replay_calls", payload, _REPLAY)
    return run.failure is None and run.records == [True]
