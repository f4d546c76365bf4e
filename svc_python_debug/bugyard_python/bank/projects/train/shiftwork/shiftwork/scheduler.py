"""The public face of the package."""

from collections.abc import Iterable, Mapping

from .clock import Clock
from .dispatch import Dispatcher
from .errors import at_least
from .graph import JobGraph
from .jobs import JobSpec, JobStatus
from .leases import Grant, LeaseTable
from .lifecycle import Event, Lifecycle
from .recurring import Calendar, Series, SeriesStatus
from .states import JobState, Outcome, Overlap, SeriesState, WorkerState
from .workers import WorkerPool


class Scheduler:
    """Hands jobs to workers on a clock that only the caller moves.

    Args:
        start: The first tick.
        lease: Ticks that a lease lasts without a heartbeat.
        aging: Ticks in the queue that are worth one point of priority.
    """

    def __init__(self, *, start: int = 0, lease: int = 30, aging: int | None = None) -> None:
        at_least(1, lease=lease, aging=aging)
        self._clock = Clock(start)
        self._graph = JobGraph()
        self._pool = WorkerPool()
        self._lifecycle = Lifecycle(self._clock, self._graph)
        self._leases = LeaseTable(self._clock, self._lifecycle, lease)
        self._dispatcher = Dispatcher(self._clock, self._graph, self._pool, self._leases, aging)
        self._calendar = Calendar(self._clock, self._lifecycle, self.cancel)

    @property
    def now(self) -> int:
        """The current tick."""
        return self._clock.now

    def advance(self, ticks: int) -> None:
        """Moves the clock and fires timers. It starts no jobs."""
        self._clock.advance(ticks)

    def next_timer(self) -> int | None:
        """Returns the next tick at which something happens by itself."""
        return self._clock.next_due()

    def submit(self, *specs: JobSpec) -> list[str]:
        """Admits a batch of jobs, and returns their names in order of admission."""
        return [job.name for job in self._lifecycle.admit(specs)]

    def cancel(self, name: str) -> None:
        """Cancels an unfinished job."""
        job = self._graph.get(name)
        for lease in self._leases.live():
            if lease.job is job:
                self._leases.end(lease, Outcome.CANCELLED)
                return
        self._lifecycle.finish(job, JobState.CANCELLED)

    def rerun(self, name: str) -> list[str]:
        """Reopens a failed or expired job, and returns the names of all jobs reopened."""
        return [job.name for job in self._lifecycle.rerun(self._graph.get(name))]

    def set_priority(self, name: str, priority: int) -> None:
        """Changes a job's own priority."""
        self._graph.set_priority(self._graph.get(name), priority)

    def status(self, name: str) -> JobStatus:
        """Returns a snapshot of a job."""
        return self._graph.get(name).status(self.now)

    def jobs(self, state: JobState | None = None) -> list[str]:
        """Returns the names of all jobs, or of those in a state, in order of admission."""
        return [job.name for job in self._graph.select(lambda job: state in (None, job.state))]

    def events(self, job: str | None = None) -> list[Event]:
        """Returns the changes of state of all jobs, or of one, oldest first."""
        return [event for event in self._lifecycle.events if job in (None, event.job)]

    def add_worker(
        self, name: str, capacity: Mapping[str, int], labels: Iterable[str] = ()
    ) -> None:
        """Adds an active worker."""
        self._pool.add(name, capacity, labels)

    def drain_worker(self, name: str) -> None:
        """Lets a worker finish its jobs and then go offline."""
        self._pool.get(name).move(WorkerState.DRAINING)

    def restore_worker(self, name: str) -> None:
        """Makes a draining or offline worker active again."""
        self._pool.get(name).move(WorkerState.ACTIVE)

    def lose_worker(self, name: str) -> None:
        """Takes a worker offline at once, and puts its jobs back in the queue."""
        worker = self._pool.get(name)
        worker.move(WorkerState.OFFLINE)
        for lease in self._leases.on(worker):
            self._leases.end(lease, Outcome.LOST)

    def worker_state(self, name: str) -> WorkerState:
        """Returns a worker's state."""
        return self._pool.get(name).state

    def free(self, name: str) -> dict[str, int]:
        """Returns a worker's unused units of each resource."""
        return self._pool.get(name).free()

    def limit_group(self, group: str, limit: int) -> None:
        """Sets how many jobs of a group may run at once."""
        at_least(0, limit=limit)
        self._dispatcher.limits[group] = limit

    def queue(self) -> list[str]:
        """Returns the names of the ready jobs, best claim first."""
        return [job.name for job in self._dispatcher.queue()]

    def dispatch(self) -> list[Grant]:
        """Starts the ready jobs that can start, and returns their leases."""
        return self._dispatcher.run()

    def tokens(self) -> list[int]:
        """Returns the tokens of the live leases, oldest first."""
        return [lease.token for lease in self._leases.live()]

    def heartbeat(self, token: int) -> int:
        """Renews a lease, and returns the tick at which it now runs out."""
        return self._leases.renew(self._leases.get(token))

    def complete(self, token: int) -> None:
        """Reports that an attempt succeeded."""
        self._leases.end(self._leases.get(token), Outcome.SUCCESS)

    def fail(self, token: int, *, retry: bool = True) -> None:
        """Reports that an attempt failed, for good if `retry` is false."""
        self._leases.end(self._leases.get(token), Outcome.ERROR, retry)

    def add_series(
        self,
        template: JobSpec,
        every: int,
        *,
        first: int | None = None,
        limit: int | None = None,
        overlap: Overlap = Overlap.SKIP,
    ) -> None:
        """Submits copies of a job at regular intervals.

        Args:
            template: The job to copy, whose name is the name of the series.
            every: Ticks between occurrences.
            first: Ticks until the first occurrence, by default `every`.
            limit: The number of jobs after which the series ends.
            overlap: What to do while an earlier job of the series is unfinished.
        """
        at_least(1, every=every, first=first, limit=limit)
        for parent in template.parents:
            self._graph.get(parent)
        self._calendar.add(Series(template, every, self.now + (first or every), limit, overlap))

    def set_series_state(self, name: str, state: SeriesState) -> None:
        """Pauses, resumes or ends a series."""
        self._calendar.move(self._calendar.get(name), state)

    def series(self, name: str) -> SeriesStatus:
        """Returns a snapshot of a series."""
        return self._calendar.get(name).status()
