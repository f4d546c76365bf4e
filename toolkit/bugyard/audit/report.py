"""A task's audit, added up from its problems' trials."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import asdict

from pydantic import BaseModel

from bugyard.audit.trial import PanelGrades, judge
from bugyard_shared.contract import SPLITS, ProblemInfo, TaskInfo
from bugyard_shared.domain import Finding

MEAN_NON_ANSWER = 0.35
TEST_SOURCES = 5
_ROUNDING = 1e-6


class Offence(BaseModel):
    rule: int
    problem_id: str | None
    """None when the whole task offends."""
    message: str
    warning: bool
    """A pack must keep rules 1 and 6. For it, the others only warn."""


class NonAnswer(BaseModel):
    tried: int = 0
    solved: int = 0
    mean: float = 0.0
    worst: float = 0.0


class TaskReport(BaseModel):
    task: TaskInfo
    chance: float | None
    problems: int = 0
    references_solved: int = 0
    rewrites: int = 0
    rewrites_solved: int = 0
    repeatable: int = 0
    non_answers: dict[str, NonAnswer] = {}
    offences: list[Offence] = []

    @property
    def passed(self) -> bool:
        return all(offence.warning for offence in self.offences)

    def add(self, trial: PanelGrades) -> None:
        self.problems += 1
        self.references_solved += trial.reference.solved
        self.rewrites += len(trial.rewrites)
        self.rewrites_solved += sum(grade.solved for grade in trial.rewrites.values())
        self.repeatable += trial.repeatable
        for name, grade in trial.non_answers.items():
            tally = self.non_answers.setdefault(name, NonAnswer())
            tally.tried += 1
            tally.solved += grade.solved
            tally.mean += (grade.score - tally.mean) / tally.tried
            tally.worst = max(tally.worst, grade.score)
        for finding in judge(
            trial, guessable=self.chance is not None, workspace=self.task.workspace
        ):
            self.record(finding, trial.problem.problem_id)

    def record(self, finding: Finding, problem_id: str | None = None) -> None:
        warning = self.task.pack and finding.rule not in (1, 6)
        self.offences.append(Offence(problem_id=problem_id, warning=warning, **asdict(finding)))

    def judge_averages(self, population: int) -> Iterator[Finding]:
        """Rule 2's bound on means. A sample gets three standard errors of room; the whole, none."""
        bound = MEAN_NON_ANSWER if self.chance is None else self.chance
        unseen = 1 - self.problems / population
        for name, tally in self.non_answers.items():
            # Scores in [0, worst] with a mean at the bound vary by at most this much.
            variance = bound * max(tally.worst - bound, 0)
            if tally.mean > bound + 3 * math.sqrt(unseen * variance / tally.tried) + _ROUNDING:
                yield Finding(2, f"the non-answer '{name}' averages {tally.mean:.3f} > {bound:g}")


def judge_splits(task_id: str, domain_problems: Sequence[ProblemInfo]) -> Iterator[Finding]:
    """Rule 5, over all built-in problems of the task's domain, since its tasks share sources."""
    splits_of: dict[str, set[str]] = defaultdict(set)
    sources_in: dict[str, set[str]] = defaultdict(set)
    for problem in domain_problems:
        splits_of[problem.source].add(problem.split)
        if problem.task_id == task_id:
            sources_in[problem.split].add(problem.source)
    for source in sorted(set[str]().union(*sources_in.values())):
        if len(splits_of[source]) > 1:
            yield Finding(5, f"'{source}' is in {' and '.join(sorted(splits_of[source]))}")
    for split in SPLITS:
        needed = TEST_SOURCES if split == "test" else 1
        if len(sources_in[split]) < needed:
            yield Finding(5, f"{split} has {len(sources_in[split])} sources and needs {needed}")
