"""One player's part."""

from __future__ import annotations

from copy import copy
from fractions import Fraction
from typing import TYPE_CHECKING, Self

from .errors import NotationError, TuneError
from .exact import Exact, nearest, positive, within
from .notation import read
from .phrase import Phrase, Sound
from .pitch import Interval
from .quantise import Grid

if TYPE_CHECKING:
    from .score import Score

DRUM_CHANNEL = 9


class Voice:
    def __init__(self, score: Score, name: str, channel: int) -> None:
        self._score = score
        self.name = name
        self.channel = channel
        self.program = 0
        self.muted = False
        self.soloed = False
        self._phrase = Phrase()
        self._shift = 0
        self._gain = Fraction(1)
        self._groove = Grid(1)
        self._written: list[Sound] | None = None

    @property
    def phrase(self) -> Phrase:
        return self._phrase

    def _rewrite(self, phrase: Phrase) -> Self:
        self._phrase = phrase
        self._written = None
        return self

    def play(self, music: Phrase | str) -> Self:
        if isinstance(music, str):
            music, bar_lines = read(music, self._score.key)
            for beat, token in bar_lines:
                bar, offset = self._score.meters.locate(self._phrase.length + beat)
                if offset:
                    raise NotationError(f"bar line inside bar {bar}", token)
        return self._rewrite(self._phrase + music)

    def rest(self, beats: Exact) -> Self:
        return self.play(Phrase.rest(beats))

    def at_bar(self, bar: int) -> Self:
        gap = self._score.meters.start_of(bar) - self._phrase.length
        if gap < 0:
            raise TuneError(f"{self.name} is already past bar {bar}")
        return self.rest(gap)

    def transpose(self, interval: Interval | str) -> Self:
        return self._rewrite(self._phrase.transpose(interval))

    def quantise(self, grid: Grid) -> Self:
        return self._rewrite(self._phrase @ grid)

    def instrument(self, program: int, sounds: Interval | str = "P1") -> Self:
        shift = Interval.of(sounds).semitones
        self.program = within(program, 0, 127, "program")
        self._shift = shift
        return self

    def gain(self, factor: Exact) -> Self:
        self._gain = positive(factor, "gain")
        return self

    def swing(self, grid: Grid) -> Self:
        self._groove = grid
        return self

    def mute(self, on: bool = True) -> Self:
        self.muted = on
        return self

    def solo(self, on: bool = True) -> Self:
        self.soloed = on
        return self

    def sounds(self) -> list[Sound]:
        """The part as it is heard."""
        if self._written is None:
            self._written = self._phrase.sounds()
        return [self._perform(sound) for sound in self._written]

    def _perform(self, sound: Sound) -> Sound:
        return Sound(
            self._groove.swung(sound.start),
            self._groove.swung(sound.end),
            within(sound.midi + self._shift, 0, 127, "pitch"),
            max(1, min(127, nearest(sound.velocity * self._gain))),
        )

    def blank(self, score: Score, channel: int) -> Voice:
        """A voice for another score, with these settings and no music."""
        twin = copy(self)
        twin._score = score
        twin.channel = channel
        return twin._rewrite(Phrase())

    def __lshift__(self, music: Phrase | str) -> Self:
        return self.play(music)
