"""Voices that share a key, a meter and a tempo."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from typing import Self

from .errors import TuneError
from .exact import Exact, positive
from .keys import Key
from .meter import MeterMap
from .pitch import Interval
from .tempo import TempoMap
from .voice import DRUM_CHANNEL, Voice


class Score:
    def __init__(self, key: Key | str = "C") -> None:
        self.key = Key.of(key)
        self.meters = MeterMap()
        self.tempos = TempoMap()
        self._voices: dict[str, Voice] = {}

    def meter(self, count: int, unit: int, bar: int = 1) -> Self:
        self.meters.set(count, unit, bar)
        return self

    def tempo(self, bpm: Exact, bar: int = 1, beat: Exact = 1) -> Self:
        self.tempos.set(bpm * positive(beat, "beat"), self.meters.start_of(bar))
        return self

    def _channel(self, drums: bool) -> int:
        if drums:
            return DRUM_CHANNEL
        taken = {DRUM_CHANNEL, *(voice.channel for voice in self)}
        for channel in range(16):
            if channel not in taken:
                return channel
        raise TuneError("no channel left")

    def voice(self, name: str, drums: bool = False) -> Voice:
        if name not in self._voices:
            self._voices[name] = Voice(self, name, self._channel(drums))
        return self._voices[name]

    @property
    def audible(self) -> list[Voice]:
        soloists = [voice for voice in self if voice.soloed]
        return [voice for voice in soloists or self if not voice.muted]

    @property
    def length(self) -> Fraction:
        return max((voice.phrase.length for voice in self), default=Fraction())

    @property
    def bars(self) -> int:
        return self.meters.bars_in(self.length)

    @property
    def duration(self) -> Fraction:
        return self.tempos.seconds(self.length)

    def transpose(self, interval: Interval | str) -> Self:
        self.key += Interval.of(interval)
        for voice in self:
            if voice.channel != DRUM_CHANNEL:
                voice.transpose(interval)
        return self

    def _adopt(self, voice: Voice) -> Voice:
        if voice.name not in self._voices:
            channel = self._channel(voice.channel == DRUM_CHANNEL)
            self._voices[voice.name] = voice.blank(self, channel)
        return self._voices[voice.name]

    def __add__(self, other: Score) -> Score:
        bars = self.bars
        joined = Score(self.key)
        joined.meters = self.meters.spliced(other.meters, bars)
        joined.tempos = self.tempos.spliced(other.tempos, self.meters.start_of(bars + 1))
        for voice in self:
            joined._adopt(voice).play(voice.phrase)
        for voice in other:
            joined._adopt(voice).at_bar(bars + 1).play(voice.phrase)
        return joined

    def __iter__(self) -> Iterator[Voice]:
        return iter(self._voices.values())
