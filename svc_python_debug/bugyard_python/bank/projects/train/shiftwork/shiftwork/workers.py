"""Workers and their resources."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from .errors import DuplicateError, NotFoundError, at_least
from .jobs import JobSpec
from .states import WORKER_MOVES, WorkerState, checked


@dataclass
class Worker:
    """A machine that runs jobs.

    Attributes:
        capacity: Units of each resource.
        held: The specs of the running jobs, by name.
    """

    name: str
    capacity: dict[str, int]
    labels: frozenset[str]
    state: WorkerState = WorkerState.ACTIVE
    held: dict[str, JobSpec] = field(default_factory=dict)

    def free(self) -> dict[str, int]:
        """Returns the unused units of each resource."""
        used: Counter[str] = Counter()
        for spec in self.held.values():
            used.update(spec.needs)
        return {kind: units - used[kind] for kind, units in self.capacity.items()}

    def fits(self, spec: JobSpec, without: Iterable[JobSpec] = ()) -> bool:
        """Tells whether there is room for a job, supposing that some others left."""
        room = Counter(self.free())
        for other in without:
            room.update(other.needs)
        return all(units <= room[kind] for kind, units in spec.needs.items())

    def move(self, state: WorkerState) -> None:
        """Changes the state, if the state machine allows it."""
        self.state = checked(WORKER_MOVES, self.state, state)
        self._retire_if_drained()

    def release(self, name: str) -> None:
        """Takes back what a job held."""
        del self.held[name]
        self._retire_if_drained()

    def _retire_if_drained(self) -> None:
        if self.state is WorkerState.DRAINING and not self.held:
            self.state = WorkerState.OFFLINE


class WorkerPool:
    """The workers, in the order in which they were added."""

    def __init__(self) -> None:
        self._workers: dict[str, Worker] = {}

    def add(self, name: str, capacity: Mapping[str, int], labels: Iterable[str]) -> None:
        """Adds an active worker."""
        if name in self._workers:
            raise DuplicateError(f"worker {name} exists")
        at_least(1, **capacity)
        self._workers[name] = Worker(name, dict(capacity), frozenset(labels))

    def get(self, name: str) -> Worker:
        """Returns the worker of that name."""
        if name not in self._workers:
            raise NotFoundError(f"no worker {name}")
        return self._workers[name]

    def eligible(self, spec: JobSpec) -> list[Worker]:
        """Returns the active workers that have a job's labels."""
        return [
            worker
            for worker in self._workers.values()
            if worker.state is WorkerState.ACTIVE and worker.labels.issuperset(spec.labels)
        ]

    def best_fit(self, spec: JobSpec) -> Worker | None:
        """Returns the fullest eligible worker that has room for a job."""
        fitting = [worker for worker in self.eligible(spec) if worker.fits(spec)]
        return min(fitting, key=lambda worker: sum(worker.free().values()), default=None)
