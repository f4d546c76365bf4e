"""The jobs and the dependencies between them."""

from collections.abc import Callable, Iterable

from .errors import CycleError, DuplicateError, NotFoundError
from .jobs import Job, JobSpec
from .states import JobState


class JobGraph:
    """Holds the jobs in order of admission, so parents come before their children."""

    def __init__(self) -> None:
        self.jobs: dict[str, Job] = {}
        self._children: dict[str, list[Job]] = {}
        self._urgency: dict[str, int] = {}

    def get(self, name: str) -> Job:
        """Returns the job of that name."""
        if name not in self.jobs:
            raise NotFoundError(f"no job {name}")
        return self.jobs[name]

    def plan(self, specs: Iterable[JobSpec]) -> list[JobSpec]:
        """Checks a batch without changing anything.

        Returns:
            The specs in the order in which to admit them.

        Raises:
            DuplicateError: If a name is taken or occurs twice.
            NotFoundError: If a parent is neither known nor in the batch.
            CycleError: If no order exists.
        """
        pending: dict[str, JobSpec] = {}
        for spec in specs:
            if spec.name in self.jobs or spec.name in pending:
                raise DuplicateError(f"job {spec.name} exists")
            pending[spec.name] = spec
        for spec in pending.values():
            for parent in spec.parents:
                if parent not in pending:
                    self.get(parent)
        ordered = []
        while pending:
            free = [s for s in pending.values() if pending.keys().isdisjoint(s.parents)]
            if not free:
                raise CycleError(", ".join(pending))
            ordered.append(pending.pop(free[0].name))
        return ordered

    def add(self, spec: JobSpec, now: int) -> Job:
        """Records a job whose parents are known."""
        job = Job(spec, len(self.jobs), spec.priority, opened=now, since=now)
        self.jobs[spec.name] = job
        self._children[spec.name] = []
        for parent in spec.parents:
            self._children[parent].append(job)
        self.invalidate()
        return job

    def below(self, job: Job, state: JobState) -> list[Job]:
        """Returns the descendants reached through jobs in a state, in order of admission."""
        found: dict[int, Job] = {}
        stack = [job]
        while stack:
            for child in self._children[stack.pop().name]:
                if child.state is state and child.serial not in found:
                    found[child.serial] = child
                    stack.append(child)
        return [found[serial] for serial in sorted(found)]

    def select(self, wanted: Callable[[Job], bool]) -> list[Job]:
        """Returns the jobs that pass a test, in order of admission."""
        return [job for job in self.jobs.values() if wanted(job)]

    def doomed(self, job: Job) -> bool:
        """Tells whether a required job has finished without success."""
        states = (self.jobs[name].state for name in job.spec.requires)
        return any(state.finished and state is not JobState.SUCCEEDED for state in states)

    def unblocked(self, job: Job) -> bool:
        """Tells whether all the parents have finished."""
        return all(self.jobs[name].state.finished for name in job.spec.parents)

    def urgency(self, job: Job) -> int:
        """Returns the highest priority among a job and those that it holds up."""
        if job.name not in self._urgency:
            held_up = self.below(job, JobState.BLOCKED)
            self._urgency[job.name] = max(other.priority for other in [job, *held_up])
        return self._urgency[job.name]

    def set_priority(self, job: Job, priority: int) -> None:
        """Changes a job's own priority."""
        job.priority = priority
        self.invalidate()

    def invalidate(self) -> None:
        """Forgets the urgencies worked out so far."""
        self._urgency.clear()
