"""Spelled pitches and the intervals between them."""

from __future__ import annotations

import re
from dataclasses import dataclass

from .errors import TuneError

LETTERS = "CDEFGAB"
_SEMITONES = (0, 2, 4, 5, 7, 9, 11)
_PERFECT = (0, 3, 4)


def _natural(steps: int) -> int:
    octaves, step = divmod(steps, 7)
    return 12 * octaves + _SEMITONES[step]


def alteration(signs: str) -> int:
    return signs.count("#") - signs.count("b")


def accidental(alter: int) -> str:
    return "#" * alter + "b" * -alter


@dataclass(frozen=True)
class Interval:
    steps: int
    semitones: int

    @classmethod
    def parse(cls, text: str) -> Interval:
        match = re.fullmatch(r"(-?)([PMmAd])([1-9][0-9]?)", text)
        if not match:
            raise TuneError(f"bad interval {text}")
        steps = int(match[3]) - 1
        if steps % 7 in _PERFECT:
            offsets = {"d": -1, "P": 0, "A": 1}
        else:
            offsets = {"d": -2, "m": -1, "M": 0, "A": 1}
        if match[2] not in offsets:
            raise TuneError(f"bad interval {text}")
        rising = cls(steps, _natural(steps) + offsets[match[2]])
        return -rising if match[1] else rising

    @classmethod
    def of(cls, value: Interval | str) -> Interval:
        return cls.parse(value) if isinstance(value, str) else value

    def __add__(self, other: Interval) -> Interval:
        return Interval(self.steps + other.steps, self.semitones + other.semitones)

    def __mul__(self, times: int) -> Interval:
        return Interval(self.steps * times, self.semitones * times)

    def __neg__(self) -> Interval:
        return self * -1


@dataclass(frozen=True)
class Pitch:
    letter: str
    alter: int
    octave: int

    @classmethod
    def parse(cls, text: str) -> Pitch:
        match = re.fullmatch(r"([A-G])(#*|b*)(-?[0-9])", text)
        if not match:
            raise TuneError(f"bad pitch {text}")
        return cls(match[1], alteration(match[2]), int(match[3]))

    @property
    def _height(self) -> int:
        # Staff positions above C0.
        return 7 * self.octave + LETTERS.index(self.letter)

    @property
    def midi(self) -> int:
        return 12 + _natural(self._height) + self.alter

    def __add__(self, interval: Interval) -> Pitch:
        octave, step = divmod(self._height + interval.steps, 7)
        plain = Pitch(LETTERS[step], 0, octave)
        return Pitch(plain.letter, self.midi + interval.semitones - plain.midi, octave)

    def __sub__(self, other: Pitch) -> Interval:
        return Interval(self._height - other._height, self.midi - other.midi)

    def __str__(self) -> str:
        return f"{self.letter}{accidental(self.alter)}{self.octave}"
