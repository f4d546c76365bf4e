"""Series of jobs that recur on a fixed grid of ticks."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from .clock import Clock, Phase
from .errors import DuplicateError, NotFoundError
from .jobs import Job, JobSpec
from .lifecycle import Lifecycle
from .states import SERIES_MOVES, Overlap, SeriesState, checked


@dataclass(frozen=True)
class SeriesStatus:
    """A snapshot of a series."""

    state: SeriesState
    jobs: tuple[str, ...]
    missed: int


@dataclass
class Series:
    """A template, and the grid on which it is submitted.

    Attributes:
        origin: The first tick of the grid.
        limit: The number of jobs after which the series ends.
        missed: Occurrences dropped because of an overlap.
    """

    template: JobSpec
    every: int
    origin: int
    limit: int | None
    overlap: Overlap
    state: SeriesState = SeriesState.ACTIVE
    jobs: list[Job] = field(default_factory=list)
    missed: int = 0

    def next_after(self, tick: int) -> int:
        """Returns the first tick of the grid that is later than the given one."""
        if tick < self.origin:
            return self.origin
        return tick + self.every - (tick - self.origin) % self.every

    def status(self) -> SeriesStatus:
        """Returns a snapshot."""
        return SeriesStatus(self.state, tuple(job.name for job in self.jobs), self.missed)


class Calendar:
    """Keeps the series, and submits their jobs when they are due."""

    def __init__(self, clock: Clock, lifecycle: Lifecycle, cancel: Callable[[str], None]) -> None:
        self._clock = clock
        self._lifecycle = lifecycle
        self._cancel = cancel
        self._series: dict[str, Series] = {}

    def add(self, series: Series) -> None:
        """Starts a series."""
        name = series.template.name
        if name in self._series:
            raise DuplicateError(f"series {name} exists")
        self._series[name] = series
        self._arm(series)

    def get(self, name: str) -> Series:
        """Returns the series of that name."""
        if name not in self._series:
            raise NotFoundError(f"no series {name}")
        return self._series[name]

    def move(self, series: Series, state: SeriesState) -> None:
        """Changes the state of a series, and sets or removes its timer."""
        series.state = checked(SERIES_MOVES, series.state, state)
        if state is SeriesState.ACTIVE:
            self._arm(series)
        else:
            self._clock.disarm(Phase.SERIES, series.template.name)

    def _arm(self, series: Series) -> None:
        due = series.next_after(self._clock.now)
        self._clock.arm(Phase.SERIES, series.template.name, due, lambda: self._fire(series))

    def _fire(self, series: Series) -> None:
        self._arm(series)
        spec = replace(series.template, name=f"{series.template.name}#{len(series.jobs) + 1}")
        unfinished = tuple(job.name for job in series.jobs if not job.state.finished)
        if series.overlap is Overlap.SKIP and unfinished:
            series.missed += 1
            return
        if series.overlap is Overlap.QUEUE:
            spec = replace(spec, follows=spec.follows + unfinished)
        elif series.overlap is Overlap.REPLACE:
            for name in unfinished:
                self._cancel(name)
        series.jobs += self._lifecycle.admit([spec])
        if len(series.jobs) == series.limit:
            self.move(series, SeriesState.ENDED)
