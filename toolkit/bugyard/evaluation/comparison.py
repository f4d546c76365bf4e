"""Two runs, compared problem by problem."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from bugyard.evaluation.estimates import Estimate, estimate
from bugyard.evaluation.results import Problem, Run
from bugyard.evaluation.summary import Tally, group_problems, tally
from bugyard_shared.seeding import short_digest

_TIE = 1e-9
_SETTINGS = {"hints", "max_attempts", "max_probes", "max_calls", "tools", "max_tokens"}


@dataclass(frozen=True)
class Difference:
    """How far a run is above the baseline on a group's shared problems."""

    by: str
    name: str
    score: Estimate | None
    solve_rate: Estimate | None
    better: int
    worse: int
    first_attempt: Estimate | None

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
    warnings: list[str]
    """How the runs' terms differ, so that a difference may not be the models'."""

    @property
    def notes(self) -> list[str]:
        notes = list(self.warnings)
        if tasks := ", ".join(self.changed_tasks):
            notes.append(f"Left out, because the runs played different versions: {tasks}.")
        if self.unpaired:
            notes.append(f"Problems without a pair, which are left out: {self.unpaired}.")
        return notes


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
    terms = [_terms(baseline, before, shared), _terms(run, after, shared)]
    return Comparison(differences, len(before | after) - len(shared), changed, [*_unlike(*terms)])


def _terms(run: Run, tallies: dict[str, Tally], shared: list[Problem]) -> dict[str, Any]:
    """What a run was asked to play under, and what its shared episodes were in fact given."""
    asked = vars(run.header.selection)
    if run.header.agent.agent == "model":
        asked = asked | vars(run.header.agent)
    terms = {name: asked[name] for name in sorted(_SETTINGS & asked.keys())}
    if episodes := [e for p in shared for e in tallies[p.problem_id].episodes if e.calling]:
        terms["the form of calls"] = " and ".join(sorted({str(e.calling) for e in episodes}))
        terms["the probes or calls allowed"] = sorted({e.probes or 0 for e in episodes})
    for task_id, tools in run.header.tools.items():
        terms[f"the tools of {task_id}, by digest"] = short_digest(tools)
    return terms


def _unlike(was: dict[str, Any], now: dict[str, Any]) -> Iterator[str]:
    for name in was:
        if now.get(name, was[name]) != was[name]:
            yield f"Warning: the runs differ in {name}: {was[name]}, then {now[name]}."


def _difference(by: str, name: str, pairs: list[tuple[Tally, Tally]]) -> Difference:
    gains = [(old.source, new.score - old.score) for old, new in pairs]
    solves = [(old.source, new.pass_at(1) - old.pass_at(1)) for old, new in pairs]
    better, worse = sum(g > _TIE for _, g in gains), sum(g < -_TIE for _, g in gains)
    firsts = [(old.source, new.first_attempt - old.first_attempt) for old, new in pairs]
    score, solve_rate, first_attempt = (estimate(each, -1) for each in (gains, solves, firsts))
    return Difference(by, name, score, solve_rate, better, worse, first_attempt)
