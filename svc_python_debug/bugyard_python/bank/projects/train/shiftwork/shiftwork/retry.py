"""Retry policies."""

from dataclasses import dataclass

from .errors import at_least
from .states import Growth


@dataclass(frozen=True)
class RetryPolicy:
    """How often a job is tried, and how long it pauses in between.

    Attributes:
        attempts: The number of failures at which the job is given up.
        base: The pause after the first failure.
        growth: How later pauses follow from the first.
        cap: The longest pause, if there is one.
    """

    attempts: int = 1
    base: int = 0
    growth: Growth = Growth.DOUBLING
    cap: int | None = None

    def __post_init__(self) -> None:
        at_least(1, attempts=self.attempts)
        at_least(0, base=self.base, cap=self.cap)

    def pause(self, failures: int) -> int:
        """Returns the ticks to wait after the given number of failures."""
        at_least(1, failures=failures)
        if self.growth is Growth.FIXED:
            ticks = self.base
        elif self.growth is Growth.LINEAR:
            ticks = self.base * failures
        else:
            ticks = self.base << (failures - 1)
        return ticks if self.cap is None else min(ticks, self.cap)
