"""A job scheduler that runs on a simulated clock."""

from .errors import (
    CycleError,
    DuplicateError,
    NotFoundError,
    ShiftworkError,
    StaleLeaseError,
    TransitionError,
)
from .jobs import Attempt, JobSpec, JobStatus
from .lifecycle import Event
from .metrics import Summary, summarize
from .retry import RetryPolicy
from .scheduler import Scheduler
from .simulation import Simulation, Step
from .states import Growth, JobState, Outcome, Overlap, SeriesState, WorkerState

__all__ = [
    "Attempt",
    "CycleError",
    "DuplicateError",
    "Event",
    "Growth",
    "JobSpec",
    "JobState",
    "JobStatus",
    "NotFoundError",
    "Outcome",
    "Overlap",
    "RetryPolicy",
    "Scheduler",
    "SeriesState",
    "ShiftworkError",
    "Simulation",
    "StaleLeaseError",
    "Step",
    "Summary",
    "TransitionError",
    "WorkerState",
    "summarize",
]
