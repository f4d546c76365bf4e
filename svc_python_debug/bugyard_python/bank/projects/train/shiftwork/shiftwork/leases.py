"""Leases: a worker's time-limited right to run a job."""

from dataclasses import dataclass
from itertools import count

from .clock import Clock, Phase
from .errors import StaleLeaseError
from .jobs import Attempt, Job
from .lifecycle import Lifecycle
from .states import Outcome
from .workers import Worker


@dataclass(frozen=True)
class Grant:
    """What the caller is told about a new lease."""

    token: int
    job: str
    worker: str
    attempt: int
    expires: int


@dataclass(frozen=True)
class Lease:
    """A running attempt."""

    token: int
    job: Job
    worker: Worker
    started: int


class LeaseTable:
    """Grants, renews and ends leases."""

    def __init__(self, clock: Clock, lifecycle: Lifecycle, term: int) -> None:
        self._clock = clock
        self._lifecycle = lifecycle
        self._term = term
        self._tokens = count(1)
        self._live: dict[int, Lease] = {}

    def get(self, token: int) -> Lease:
        """Returns the live lease with that token."""
        if token not in self._live:
            raise StaleLeaseError(f"no live lease {token}")
        return self._live[token]

    def live(self) -> list[Lease]:
        """Returns the live leases, oldest first."""
        return list(self._live.values())

    def on(self, worker: Worker) -> list[Lease]:
        """Returns a worker's live leases, oldest first."""
        return [lease for lease in self.live() if lease.worker is worker]

    def grant(self, job: Job, worker: Worker) -> Grant:
        """Starts a ready job on a worker that has room for it."""
        lease = Lease(next(self._tokens), job, worker, self._clock.now)
        self._live[lease.token] = lease
        worker.held[job.name] = job.spec
        self._lifecycle.start(job)
        return Grant(lease.token, job.name, worker.name, len(job.attempts) + 1, self.renew(lease))

    def renew(self, lease: Lease) -> int:
        """Gives a lease a full term from now, as far as the job's timeout allows.

        Returns:
            The tick at which the lease runs out.
        """
        due, outcome = self._clock.now + self._term, Outcome.LAPSED
        timeout = lease.job.spec.timeout
        if timeout is not None and lease.started + timeout <= due:
            due, outcome = lease.started + timeout, Outcome.TIMEOUT
        self._clock.arm(Phase.LEASE, lease.job.name, due, lambda: self.end(lease, outcome))
        return due

    def end(self, lease: Lease, outcome: Outcome, retry: bool = True) -> None:
        """Ends a lease, frees its resources and passes the job on."""
        del self._live[lease.token]
        self._clock.disarm(Phase.LEASE, lease.job.name)
        lease.worker.release(lease.job.name)
        attempt = Attempt(lease.worker.name, lease.started, self._clock.now, outcome)
        self._lifecycle.conclude(lease.job, attempt, retry)
