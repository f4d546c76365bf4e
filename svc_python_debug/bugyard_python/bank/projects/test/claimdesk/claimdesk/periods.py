"""Date ranges."""

from dataclasses import dataclass
from datetime import date

from .errors import require


@dataclass(frozen=True)
class Period:
    """The days from start to end."""

    start: date
    end: date = date.max

    def __post_init__(self) -> None:
        require(self.start <= self.end, "period ends before it starts")

    def __contains__(self, day: date) -> bool:
        return self.start <= day <= self.end

    def overlaps(self, other: "Period") -> bool:
        return self.start in other or other.start in self
