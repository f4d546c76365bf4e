"""Plays the part of the workers from a script."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from .errors import at_least
from .leases import Grant
from .scheduler import Scheduler


@dataclass(frozen=True)
class Step:
    """How one attempt goes.

    Attributes:
        ticks: How long it takes.
        ok: Whether it succeeds.
        silent: Whether the worker sends no heartbeats.
    """

    ticks: int = 1
    ok: bool = True
    silent: bool = False

    def __post_init__(self) -> None:
        at_least(1, ticks=self.ticks)


class Simulation:
    """Drives a scheduler tick by tick.

    Args:
        scheduler: The scheduler to drive.
        script: The steps of successive attempts, by name of job or series.
    """

    def __init__(self, scheduler: Scheduler, script: Mapping[str, Sequence[Step]]) -> None:
        self._scheduler = scheduler
        self._script = script
        self._running: dict[int, tuple[int, Step]] = {}

    def run(self, ticks: int) -> None:
        """Simulates a number of ticks."""
        at_least(0, ticks=ticks)
        for _ in range(ticks):
            for grant in self._scheduler.dispatch():
                step = self._step(grant)
                self._running[grant.token] = (self._scheduler.now + step.ticks, step)
            self._scheduler.advance(1)
            self._report()

    def _step(self, grant: Grant) -> Step:
        series = grant.job.partition("#")[0]
        steps = self._script.get(grant.job) or self._script.get(series) or [Step()]
        return steps[min(grant.attempt, len(steps)) - 1]

    def _report(self) -> None:
        live = self._scheduler.tokens()
        self._running = {token: run for token, run in self._running.items() if token in live}
        for token, (due, step) in self._running.items():
            if self._scheduler.now < due:
                if not step.silent:
                    self._scheduler.heartbeat(token)
            elif step.ok:
                self._scheduler.complete(token)
            else:
                self._scheduler.fail(token)
