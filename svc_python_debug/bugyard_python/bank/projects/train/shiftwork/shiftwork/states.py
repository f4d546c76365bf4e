"""The enums, and the moves that each state machine allows."""

from collections.abc import Mapping
from enum import Enum, auto
from types import MappingProxyType
from typing import TypeVar

from .errors import TransitionError

S = TypeVar("S", bound=Enum)


class JobState(Enum):
    """Where a job is in its life."""

    BLOCKED = auto()
    DELAYED = auto()
    READY = auto()
    RUNNING = auto()
    BACKOFF = auto()
    SUCCEEDED = auto()
    FAILED = auto()
    CANCELLED = auto()
    SKIPPED = auto()
    EXPIRED = auto()

    @property
    def finished(self) -> bool:
        """Whether the job stays in this state when it is left alone."""
        return JobState.CANCELLED not in JOB_MOVES[self]


class Outcome(Enum):
    """How an attempt ended."""

    SUCCESS = auto()
    ERROR = auto()
    TIMEOUT = auto()
    LAPSED = auto()
    LOST = auto()
    PREEMPTED = auto()
    CANCELLED = auto()

    @property
    def is_failure(self) -> bool:
        """Whether the attempt counts against the job's retry policy."""
        return self in (Outcome.ERROR, Outcome.TIMEOUT, Outcome.LAPSED)


class WorkerState(Enum):
    """Whether a worker takes jobs."""

    ACTIVE = auto()
    DRAINING = auto()
    OFFLINE = auto()


class SeriesState(Enum):
    """Whether a series produces jobs."""

    ACTIVE = auto()
    PAUSED = auto()
    ENDED = auto()


class Growth(Enum):
    """How the pause between attempts grows."""

    FIXED = auto()
    LINEAR = auto()
    DOUBLING = auto()


class Overlap(Enum):
    """What a series does when its previous job has not finished."""

    SKIP = auto()
    ALLOW = auto()
    QUEUE = auto()
    REPLACE = auto()


JOB_MOVES: Mapping[JobState, tuple[JobState, ...]] = MappingProxyType(
    {
        JobState.BLOCKED: (
            JobState.DELAYED,
            JobState.READY,
            JobState.SKIPPED,
            JobState.EXPIRED,
            JobState.CANCELLED,
        ),
        JobState.DELAYED: (JobState.READY, JobState.EXPIRED, JobState.CANCELLED),
        JobState.READY: (JobState.RUNNING, JobState.EXPIRED, JobState.CANCELLED),
        JobState.RUNNING: (
            JobState.SUCCEEDED,
            JobState.FAILED,
            JobState.BACKOFF,
            JobState.READY,
            JobState.CANCELLED,
        ),
        JobState.BACKOFF: (JobState.READY, JobState.CANCELLED),
        JobState.SUCCEEDED: (),
        JobState.FAILED: (JobState.BLOCKED,),
        JobState.CANCELLED: (),
        JobState.SKIPPED: (JobState.BLOCKED,),
        JobState.EXPIRED: (JobState.BLOCKED,),
    }
)

WORKER_MOVES: Mapping[WorkerState, tuple[WorkerState, ...]] = MappingProxyType(
    {
        WorkerState.ACTIVE: (WorkerState.DRAINING, WorkerState.OFFLINE),
        WorkerState.DRAINING: (WorkerState.ACTIVE, WorkerState.OFFLINE),
        WorkerState.OFFLINE: (WorkerState.ACTIVE,),
    }
)

SERIES_MOVES: Mapping[SeriesState, tuple[SeriesState, ...]] = MappingProxyType(
    {
        SeriesState.ACTIVE: (SeriesState.PAUSED, SeriesState.ENDED),
        SeriesState.PAUSED: (SeriesState.ACTIVE, SeriesState.ENDED),
        SeriesState.ENDED: (),
    }
)


def checked(moves: Mapping[S, tuple[S, ...]], old: S, new: S) -> S:
    """Returns the new state of a move.

    Raises:
        TransitionError: If the table does not list the move.
    """
    if new not in moves[old]:
        raise TransitionError(f"cannot go from {old.name} to {new.name}")
    return new
