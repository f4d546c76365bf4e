"""Two runs side by side, with the intervals that `bugyard report` gives."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import hypot
from statistics import fmean

from bugyard.evaluation.estimates import Estimate, estimate
from bugyard_gateway.wire.history import ProblemTally

Run = Sequence[ProblemTally]


@dataclass(frozen=True)
class Side:
    """One run in one row. Each problem counts once, however often it was played."""

    solve_rate: Estimate
    mean_score: float
    episodes: int


@dataclass(frozen=True)
class Row:
    task_id: str | None
    """None for the row of all the problems that both runs played."""
    level: int | None
    a: Side | None
    b: Side | None
    gain: Estimate | None
    """How far the second run's solve rate is above the first's, if they can be compared."""
    is_paired: bool

    @property
    def conclusion(self) -> str:
        if self.gain is None:
            return "task versions differ" if self.a and self.b else "one run only"
        if self.gain.low is None or self.gain.high is None:
            return "too few sources"
        if self.gain.low > 0:
            return "higher"
        return "lower" if self.gain.high < 0 else "not distinguished"


def compare(a: Run, b: Run) -> list[Row]:
    """A row for each task and level, under one for all shared problems if they span several."""
    groups = defaultdict[tuple[str, int], tuple[list[ProblemTally], ...]](lambda: ([], []))
    for side, run in enumerate((a, b)):
        for tally in run:
            groups[tally.task_id, tally.level or 0][side].append(tally)
    rows = [_row(task, level or None, *groups[task, level]) for task, level in sorted(groups)]
    pairs = _pairs(a, b)
    if len({(old.task_id, old.level) for old, _ in pairs}) > 1:
        rows.insert(0, _row(None, None, *zip(*pairs, strict=True)))
    return rows


def _row(task_id: str | None, level: int | None, a: Run, b: Run) -> Row:
    before, after, pairs = _side(a), _side(b), _pairs(a, b)
    # Runs on generated problems may meet on a few by chance, and those would say little.
    is_paired = 0 < min(len(a), len(b)) <= 2 * len(pairs)
    gain = None
    if is_paired:
        gain = estimate(((_source(old), new.solve_rate - old.solve_rate) for old, new in pairs), -1)
    elif before and after and len({tally.task_version for tally in (*a, *b)}) == 1:
        gain = _unpaired(before.solve_rate, after.solve_rate)
    return Row(task_id, level, before, after, gain, is_paired)


def _side(run: Run) -> Side | None:
    if not (rate := estimate((_source(tally), tally.solve_rate) for tally in run)):
        return None
    episodes = sum(tally.episodes for tally in run)
    return Side(rate, fmean(tally.mean_score for tally in run), episodes)


def _pairs(a: Run, b: Run) -> list[tuple[ProblemTally, ProblemTally]]:
    later = {(tally.problem_id, tally.task_version): tally for tally in b}
    return [(old, new) for old in a if (new := later.get((old.problem_id, old.task_version)))]


def _source(tally: ProblemTally) -> str:
    """Problems that are no longer served may have shared a source, so a task's count as one."""
    return tally.source or tally.task_id


def _unpaired(a: Estimate, b: Estimate) -> Estimate:
    """The difference of independent means, with Newcombe's interval from their own."""
    mean, sizes = b.mean - a.mean, (a.problems + b.problems, min(a.sources, b.sources))
    if a.low is None or a.high is None or b.low is None or b.high is None:
        return Estimate(mean, None, None, *sizes)
    low = mean - hypot(b.mean - b.low, a.high - a.mean)
    return Estimate(mean, low, mean + hypot(b.high - b.mean, a.mean - a.low), *sizes)
