"""Major and minor keys, as places on the line of fifths."""

from __future__ import annotations

import re
from dataclasses import dataclass

from .errors import TuneError
from .pitch import LETTERS, Interval, Pitch, accidental, alteration

_FIFTHS = "FCGDAEB"


def _tonic_offset(minor: bool) -> int:
    return _FIFTHS.index("A" if minor else "C")


@dataclass(frozen=True)
class Key:
    sharps: int = 0
    minor: bool = False

    def __post_init__(self) -> None:
        if abs(self.sharps) > 7:
            raise TuneError("a key has at most seven sharps or flats")

    @classmethod
    def parse(cls, text: str) -> Key:
        match = re.fullmatch(r"([A-G])([#b]?)(m?)", text)
        if not match:
            raise TuneError(f"bad key {text}")
        minor = bool(match[3])
        place = _FIFTHS.index(match[1]) + 7 * alteration(match[2])
        return cls(place - _tonic_offset(minor), minor)

    @classmethod
    def of(cls, value: Key | str) -> Key:
        return cls.parse(value) if isinstance(value, str) else value

    @property
    def _tonic(self) -> str:
        return _FIFTHS[(self.sharps + _tonic_offset(self.minor)) % 7]

    def alter(self, letter: str) -> int:
        return (self.sharps - _FIFTHS.index(letter) + 6) // 7

    def degree(self, number: int, octave: int = 4) -> Pitch:
        return self.step(Pitch(self._tonic, self.alter(self._tonic), octave), number - 1)

    def step(self, pitch: Pitch, steps: int) -> Pitch:
        """Move along the scale. A chromatic note stays as far off it as it was."""
        octaves, index = divmod(LETTERS.index(pitch.letter) + steps, 7)
        letter = LETTERS[index]
        colour = pitch.alter - self.alter(pitch.letter)
        return Pitch(letter, self.alter(letter) + colour, pitch.octave + octaves)

    def spell(self, midi: int) -> Pitch:
        spellings = [(letter, self.alter(letter)) for letter in LETTERS]
        spellings += [(letter, 0) for letter in LETTERS]
        spellings += [(letter, -1 if self.sharps < 0 else 1) for letter in LETTERS]
        gaps = {spelling: midi - Pitch(*spelling, 0).midi for spelling in spellings}
        return next(Pitch(*name, gap // 12) for name, gap in gaps.items() if gap % 12 == 0)

    def __contains__(self, pitch: Pitch) -> bool:
        return pitch.alter == self.alter(pitch.letter)

    def __invert__(self) -> Key:
        return Key(self.sharps, not self.minor)

    def __add__(self, interval: Interval) -> Key:
        sharps = self.sharps + 7 * interval.semitones - 12 * interval.steps
        # Twelve fifths away lies the same key under another name.
        while sharps > 7:
            sharps -= 12
        while sharps < -7:
            sharps += 12
        return Key(sharps, self.minor)

    def __str__(self) -> str:
        return self._tonic + accidental(self.alter(self._tonic)) + ("m" if self.minor else "")
