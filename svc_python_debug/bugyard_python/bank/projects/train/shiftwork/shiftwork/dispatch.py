"""Decides which ready job runs where."""

from .clock import Clock
from .graph import JobGraph
from .jobs import Job
from .leases import Grant, Lease, LeaseTable
from .states import JobState, Outcome
from .workers import Worker, WorkerPool


class Dispatcher:
    """Matches the queue against the workers.

    Attributes:
        limits: How many jobs of each limited group may run at once.
    """

    def __init__(
        self, clock: Clock, graph: JobGraph, pool: WorkerPool, leases: LeaseTable, aging: int | None
    ) -> None:
        self._clock = clock
        self._graph = graph
        self._pool = pool
        self._leases = leases
        self._aging = aging
        self.limits: dict[str, int] = {}

    def queue(self) -> list[Job]:
        """Returns the ready jobs, best claim first."""
        ready = self._graph.select(lambda job: job.state is JobState.READY)
        return sorted(ready, key=lambda job: (-self._score(job), job.since))

    def _score(self, job: Job) -> int:
        bonus = 0 if self._aging is None else (self._clock.now - job.since) // self._aging
        return self._graph.urgency(job) + bonus

    def run(self) -> list[Grant]:
        """Goes through the queue once, and starts whatever can start."""
        grants = []
        for job in self.queue():
            if self._group_full(job.spec.group):
                continue
            worker = self._pool.best_fit(job.spec) or self._make_room(job)
            if worker is not None:
                grants.append(self._leases.grant(job, worker))
        return grants

    def _group_full(self, group: str | None) -> bool:
        if group not in self.limits:
            return False
        running = sum(lease.job.spec.group == group for lease in self._leases.live())
        return running >= self.limits[group]

    def _make_room(self, job: Job) -> Worker | None:
        plans = [self._victims(job, worker) for worker in self._pool.eligible(job.spec)]
        victims = min(filter(None, plans), key=len, default=None)
        if victims is None:
            return None
        for lease in victims:
            self._leases.end(lease, Outcome.PREEMPTED)
        return victims[0].worker

    def _victims(self, job: Job, worker: Worker) -> list[Lease]:
        """Returns the leases to end so that a job fits, or none if that cannot be done."""
        urgency = self._graph.urgency
        candidates = [
            lease
            for lease in self._leases.on(worker)
            if lease.job.spec.preemptible
            and lease.started < self._clock.now
            and urgency(lease.job) < urgency(job)
        ]
        candidates.sort(key=lambda lease: (urgency(lease.job), -lease.token))
        victims = []
        for lease in candidates:
            victims.append(lease)
            if worker.fits(job.spec, without=[victim.job.spec for victim in victims]):
                return victims
        return []
