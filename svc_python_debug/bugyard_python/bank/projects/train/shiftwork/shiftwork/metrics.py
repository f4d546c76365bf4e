"""Figures about what a scheduler has done."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from .jobs import Attempt
from .scheduler import Scheduler
from .states import JobState, Outcome


@dataclass(frozen=True)
class Summary:
    """Totals over all jobs.

    Attributes:
        states: The number of jobs in each state that occurs.
        outcomes: The number of ended attempts with each outcome that occurs.
        busy: For each worker, the ticks covered by at least one ended attempt.
        wasted: The total length of the ended attempts that did not succeed.
        median_wait: The lower median of the jobs' ticks in the queue.
    """

    states: dict[JobState, int]
    outcomes: dict[Outcome, int]
    busy: dict[str, int]
    wasted: int
    median_wait: int | None


def _busy(attempts: Iterable[Attempt]) -> dict[str, int]:
    busy: Counter[str] = Counter()
    covered: dict[str, int] = {}
    for attempt in sorted(attempts, key=lambda attempt: attempt.started):
        begin = max(attempt.started, covered.get(attempt.worker, attempt.started))
        end = max(attempt.ended, begin)
        busy[attempt.worker] += end - begin
        covered[attempt.worker] = end
    return dict(busy)


def summarize(scheduler: Scheduler) -> Summary:
    """Returns the totals as of now."""
    statuses = [scheduler.status(name) for name in scheduler.jobs()]
    attempts = [attempt for status in statuses for attempt in status.attempts]
    waits = sorted(status.waited for status in statuses)
    return Summary(
        states=dict(Counter(status.state for status in statuses)),
        outcomes=dict(Counter(attempt.outcome for attempt in attempts)),
        busy=_busy(attempts),
        wasted=sum(a.ended - a.started for a in attempts if a.outcome is not Outcome.SUCCESS),
        median_wait=waits[(len(waits) - 1) // 2] if waits else None,
    )
