"""The job state machine."""

from collections.abc import Iterable
from dataclasses import dataclass

from .clock import Clock, Phase
from .errors import TransitionError
from .graph import JobGraph
from .jobs import Attempt, Job, JobSpec
from .states import JOB_MOVES, JobState, Outcome, checked


@dataclass(frozen=True)
class Event:
    """A job entered a state."""

    tick: int
    job: str
    state: JobState


class Lifecycle:
    """Moves jobs between states, and draws the consequences for timers and descendants."""

    def __init__(self, clock: Clock, graph: JobGraph) -> None:
        self._clock = clock
        self._graph = graph
        self.events: list[Event] = []

    def admit(self, specs: Iterable[JobSpec]) -> list[Job]:
        """Admits a whole batch, or nothing of it."""
        jobs = []
        for spec in self._graph.plan(specs):
            job = self._graph.add(spec, self._clock.now)
            self._open(job)
            jobs.append(job)
        return jobs

    def start(self, job: Job) -> None:
        """Marks a ready job as running."""
        self._move(job, JobState.RUNNING)
        self._clock.disarm(Phase.EXPIRY, job.name)

    def conclude(self, job: Job, attempt: Attempt, retry: bool) -> None:
        """Decides what becomes of a job after an attempt.

        Args:
            job: The running job.
            attempt: The attempt that has just ended.
            retry: False if a failure is final whatever the policy says.
        """
        job.attempts.append(attempt)
        if attempt.outcome is Outcome.SUCCESS:
            self.finish(job, JobState.SUCCEEDED)
        elif attempt.outcome is Outcome.CANCELLED:
            self.finish(job, JobState.CANCELLED)
        elif attempt.outcome.is_failure:
            self._fail(job, retry)
        else:
            self._move(job, JobState.READY)

    def finish(self, job: Job, state: JobState) -> None:
        """Finishes a job, and reviews the jobs that it held up."""
        self._close(job, state)
        for other in self._graph.below(job, JobState.BLOCKED):
            self._review(other)

    def rerun(self, job: Job) -> list[Job]:
        """Reopens a job, and the skipped descendants that have a chance again."""
        if job.state not in (JobState.FAILED, JobState.EXPIRED):
            raise TransitionError(f"cannot rerun a {job.state.name} job")
        reopened = []
        for other in [job, *self._graph.below(job, JobState.SKIPPED)]:
            if other is job or not self._graph.doomed(other):
                self._reopen(other)
                reopened.append(other)
        return reopened

    def _reopen(self, job: Job) -> None:
        job.failures = 0
        job.opened = self._clock.now
        self._move(job, JobState.BLOCKED)
        self._open(job)

    def _open(self, job: Job) -> None:
        if job.spec.ttl is not None:
            due = job.opened + job.spec.ttl
            self._clock.arm(Phase.EXPIRY, job.name, due, lambda: self.finish(job, JobState.EXPIRED))
        self._review(job)

    def _review(self, job: Job) -> None:
        if self._graph.doomed(job):
            self._close(job, JobState.SKIPPED)
        elif self._graph.unblocked(job):
            self._ready_at(job, job.opened + job.spec.delay, JobState.DELAYED)

    def _fail(self, job: Job, retry: bool) -> None:
        job.failures += 1
        policy = job.spec.retry
        if retry and job.failures < policy.attempts:
            pause = policy.pause(job.failures)
            self._ready_at(job, self._clock.now + pause, JobState.BACKOFF)
        else:
            self.finish(job, JobState.FAILED)

    def _ready_at(self, job: Job, due: int, meanwhile: JobState) -> None:
        if due > self._clock.now:
            self._move(job, meanwhile)
            self._clock.arm(Phase.WAKE, job.name, due, lambda: self._move(job, JobState.READY))
        else:
            self._move(job, JobState.READY)

    def _close(self, job: Job, state: JobState) -> None:
        self._move(job, state)
        self._clock.disarm(Phase.WAKE, job.name)
        self._clock.disarm(Phase.EXPIRY, job.name)

    def _move(self, job: Job, state: JobState) -> None:
        now = self._clock.now
        waited = job.total_wait(now)
        job.state = checked(JOB_MOVES, job.state, state)
        job.waited = waited
        job.since = now
        self._graph.invalidate()
        self.events.append(Event(now, job.name, state))
