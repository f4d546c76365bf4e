"""Two runs, compared problem by problem."""

from dataclasses import dataclass

from bugyard.evaluation.estimates import Estimate, estimate
from bugyard.evaluation.results import Run
from bugyard.evaluation.summary import Tally, group_problems, tally

_TIE = 1e-9


@dataclass(frozen=True)
class Difference:
    """How far a run is above the baseline on a group's shared problems."""

    by: str
    name: str
    score: Estimate | None
    solve_rate: Estimate | None
    better: int
    worse: int

    @property
    def conclusion(self) -> str:
        if self.score is None or self.score.low is None or self.score.high is None:
            return "too few sources"
        if self.score.low > 0:
            return "higher"
        return "lower" if self.score.high < 0 else "not distinguished"


@dataclass(frozen=True)
class Comparison:
    differences: list[Difference]
    unpaired: int
    """Problems that only one run scored, or that are in `changed_tasks`."""
    changed_tasks: list[str]
    """Tasks left out because the runs played different versions of them."""


def compare(baseline: Run, run: Run) -> Comparison:
    before, after = tally(baseline), tally(run)
    was, now = baseline.header.task_versions, run.header.task_versions
    changed = [task for task in was if now.get(task, was[task]) != was[task]]
    shared = [
        problem
        for problem in baseline.header.problems
        if problem.problem_id in before
        and problem.problem_id in after
        and problem.task_id not in changed
    ]
    differences = [
        _difference(by, name, [(before[i], after[i]) for i in ids])
        for (by, name), ids in group_problems(shared).items()
    ]
    return Comparison(differences, len(before | after) - len(shared), changed)


def _difference(by: str, name: str, pairs: list[tuple[Tally, Tally]]) -> Difference:
    gains = [(old.source, new.score - old.score) for old, new in pairs]
    solves = [(old.source, new.pass_at(1) - old.pass_at(1)) for old, new in pairs]
    better, worse = sum(g > _TIE for _, g in gains), sum(g < -_TIE for _, g in gains)
    return Difference(by, name, estimate(gains, -1), estimate(solves, -1), better, worse)
