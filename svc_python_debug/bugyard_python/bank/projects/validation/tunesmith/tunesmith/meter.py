"""Time signatures, and the mapping between bars and beats."""

from __future__ import annotations

from fractions import Fraction
from typing import Self

from .errors import TuneError
from .exact import Exact, not_negative, positive, within


class MeterMap:
    def __init__(self) -> None:
        self._signatures = {1: (4, 4)}

    def set(self, count: int, unit: int, bar: int = 1) -> Self:
        if unit not in (1, 2, 4, 8, 16, 32):
            raise TuneError(f"bad beat unit {unit}")
        positive(bar, "bar")
        self._signatures[bar] = (within(count, 1, 32, "count"), unit)
        return self

    @property
    def changes(self) -> list[tuple[int, int, int]]:
        return [(bar, *signature) for bar, signature in sorted(self._signatures.items())]

    def bar_length(self, bar: int) -> Fraction:
        positive(bar, "bar")
        count, unit = self._signatures[max(first for first in self._signatures if first <= bar)]
        return Fraction(4 * count, unit)

    def start_of(self, bar: int) -> Fraction:
        positive(bar, "bar")
        return sum(map(self.bar_length, range(1, bar)), Fraction())

    def locate(self, beat: Exact) -> tuple[int, Fraction]:
        offset = not_negative(beat, "beat")
        bar = 1
        while offset >= self.bar_length(bar):
            offset -= self.bar_length(bar)
            bar += 1
        return bar, offset

    def bars_in(self, beats: Exact) -> int:
        bar, offset = self.locate(beats)
        return bar if offset else bar - 1

    def spliced(self, other: MeterMap, bars: int) -> MeterMap:
        """The first `bars` bars of this map, then all of the other."""
        result = MeterMap()
        for bar, count, unit in self.changes:
            if bar <= bars:
                result.set(count, unit, bar)
        for bar, count, unit in other.changes:
            result.set(count, unit, bar + bars)
        return result
