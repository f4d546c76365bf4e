"""The mapping between beats and seconds."""

from __future__ import annotations

from bisect import bisect_right
from fractions import Fraction
from typing import NamedTuple, Self

from .exact import Exact, not_negative, positive


class _Span(NamedTuple):
    beat: Fraction
    time: Fraction
    bpm: Fraction

    def time_of(self, beat: Fraction) -> Fraction:
        return self.time + (beat - self.beat) * 60 / self.bpm


class TempoMap:
    def __init__(self, bpm: Exact = 120) -> None:
        self._marks = {Fraction(): positive(bpm, "tempo")}
        self._spans: list[_Span] = []

    def set(self, bpm: Exact, beat: Exact = 0) -> Self:
        self._marks[not_negative(beat, "beat")] = positive(bpm, "tempo")
        self._spans = []
        return self

    def ramp(self, bpm: Exact, start: Exact, end: Exact, steps: int = 4) -> Self:
        """Go from the tempo in force at `start` to `bpm` at `end`, in equal steps."""
        count = positive(steps, "steps")
        stride = positive(end - start, "ramp length") / count
        initial = self.bpm_at(start)
        rise = (positive(bpm, "tempo") - initial) / count
        self._marks = {beat: mark for beat, mark in self.changes if not start < beat < end}
        for step in range(1, steps + 1):
            self.set(initial + rise * step, start + stride * step)
        return self

    @property
    def changes(self) -> list[tuple[Fraction, Fraction]]:
        return sorted(self._marks.items())

    def _table(self) -> list[_Span]:
        if not self._spans:
            for beat, bpm in self.changes:
                time = self._spans[-1].time_of(beat) if self._spans else Fraction()
                self._spans.append(_Span(beat, time, bpm))
        return self._spans

    def _span_at(self, beat: Exact) -> _Span:
        table = self._table()
        return table[bisect_right(table, not_negative(beat, "beat"), key=lambda s: s.beat) - 1]

    def bpm_at(self, beat: Exact) -> Fraction:
        return self._span_at(beat).bpm

    def seconds(self, beat: Exact) -> Fraction:
        return self._span_at(beat).time_of(Fraction(beat))

    def beat_at(self, seconds: Exact) -> Fraction:
        table = self._table()
        span = table[bisect_right(table, not_negative(seconds, "time"), key=lambda s: s.time) - 1]
        return span.beat + (seconds - span.time) * span.bpm / 60

    def spliced(self, other: TempoMap, beats: Exact) -> TempoMap:
        """The first `beats` beats of this map, then all of the other."""
        result = TempoMap()
        for beat, bpm in self.changes:
            if beat < beats:
                result.set(bpm, beat)
        for beat, bpm in other.changes:
            result.set(bpm, beat + beats)
        return result

    def __mul__(self, factor: Exact) -> TempoMap:
        result = TempoMap()
        for beat, bpm in self.changes:
            result.set(bpm * factor, beat)
        return result
