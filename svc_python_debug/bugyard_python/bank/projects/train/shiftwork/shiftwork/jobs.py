"""Job descriptions and records."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from .errors import at_least
from .retry import RetryPolicy
from .states import JobState, Outcome


@dataclass(frozen=True)
class JobSpec:
    """What a job needs and when it may run.

    Attributes:
        name: Unique among the jobs of a scheduler.
        priority: Higher runs first.
        needs: Units of each resource, held while the job runs.
        labels: Labels that the worker must have.
        requires: Jobs that must succeed first.
        follows: Jobs that must finish first, in whatever way.
        delay: Ticks from submission until the job may start.
        ttl: Ticks from submission until the job expires if it has not started.
        timeout: Ticks that one attempt may take.
        retry: What happens after a failure.
        group: The concurrency group.
        preemptible: Whether a more urgent job may take its place.
    """

    name: str
    priority: int = 0
    needs: Mapping[str, int] = field(default_factory=dict)
    labels: tuple[str, ...] = ()
    requires: tuple[str, ...] = ()
    follows: tuple[str, ...] = ()
    delay: int = 0
    ttl: int | None = None
    timeout: int | None = None
    retry: RetryPolicy = field(default_factory=RetryPolicy)
    group: str | None = None
    preemptible: bool = False

    def __post_init__(self) -> None:
        at_least(0, delay=self.delay)
        at_least(1, ttl=self.ttl, timeout=self.timeout)
        at_least(1, **self.needs)
        object.__setattr__(self, "needs", dict(self.needs))

    @property
    def parents(self) -> tuple[str, ...]:
        """All the jobs that this one waits for."""
        return self.requires + self.follows


@dataclass(frozen=True)
class Attempt:
    """One run of a job that has ended."""

    worker: str
    started: int
    ended: int
    outcome: Outcome


@dataclass(frozen=True)
class JobStatus:
    """A snapshot of a job."""

    state: JobState
    priority: int
    failures: int
    waited: int
    attempts: tuple[Attempt, ...]


@dataclass
class Job:
    """The scheduler's record of a job.

    Attributes:
        serial: Position in the order of admission.
        opened: The tick of submission, or of the latest rerun.
        since: The tick of the latest change of state.
        waited: Ticks of the spells in READY that are over.
    """

    spec: JobSpec
    serial: int
    priority: int
    opened: int
    since: int
    state: JobState = JobState.BLOCKED
    failures: int = 0
    waited: int = 0
    attempts: list[Attempt] = field(default_factory=list)

    @property
    def name(self) -> str:
        """The name from the spec."""
        return self.spec.name

    def total_wait(self, now: int) -> int:
        """Returns the ticks spent in READY, the current spell included."""
        if self.state is JobState.READY:
            return self.waited + now - self.since
        return self.waited

    def status(self, now: int) -> JobStatus:
        """Returns a snapshot that later changes leave alone."""
        return JobStatus(
            self.state, self.priority, self.failures, self.total_wait(now), tuple(self.attempts)
        )
