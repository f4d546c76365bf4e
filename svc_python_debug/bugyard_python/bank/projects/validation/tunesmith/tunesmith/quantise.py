"""Grids, swing, and turning a live performance into notes."""

from dataclasses import replace
from fractions import Fraction
from typing import Self

from .errors import TuneError
from .exact import Exact, nearest, not_negative, positive, within
from .keys import Key
from .phrase import DEFAULT_VELOCITY, Note, Phrase, Sound
from .tempo import TempoMap


class Grid:
    def __init__(self, step: Exact, swing: Fraction = Fraction(1, 2)) -> None:
        if not 0 < swing < 1:
            raise TuneError("swing must be between 0 and 1")
        self.step = positive(step, "step")
        self._pair = 2 * self.step
        self._middle = self._pair * swing

    def _bend(self, beat: Exact, source: Fraction, target: Fraction) -> Fraction:
        # Within each pair of steps, `source` goes to `target` and the ends stay put.
        offset = beat % self._pair
        if offset < source:
            bent = offset * target / source
        else:
            bent = target + (offset - source) * (self._pair - target) / (self._pair - source)
        return beat - offset + bent

    def swung(self, beat: Exact) -> Fraction:
        return self._bend(beat, self.step, self._middle)

    def straight(self, beat: Exact) -> Fraction:
        return self._bend(beat, self._middle, self.step)

    def snap(self, beat: Exact) -> Fraction:
        return nearest(self.straight(beat) / self.step) * self.step

    def __rmatmul__(self, phrase: Phrase) -> Phrase:
        notes = []
        for start, note in phrase.timed():
            length = self.snap(start + note.length) - self.snap(start)
            if length:
                notes.append(replace(note, length=length))
        return Phrase(notes)


class Take:
    """Key presses, timed in seconds."""

    def __init__(self) -> None:
        self._now = Fraction()
        self._down: dict[int, tuple[Fraction, int]] = {}
        self._played: list[Sound] = []

    def _move_to(self, seconds: Exact) -> None:
        self._now += not_negative(seconds - self._now, "elapsed time")

    def press(self, seconds: Exact, midi: int, velocity: int = DEFAULT_VELOCITY) -> Self:
        within(midi, 0, 127, "pitch")
        within(velocity, 1, 127, "velocity")
        self.release(seconds, midi)
        self._down[midi] = (self._now, velocity)
        return self

    def release(self, seconds: Exact, midi: int) -> Self:
        self._move_to(seconds)
        if midi in self._down:
            start, velocity = self._down.pop(midi)
            self._played.append(Sound(start, self._now, midi, velocity))
        return self

    def phrase(self, tempo: TempoMap, grid: Grid, key: Key | str = "C") -> Phrase:
        scale = Key.of(key)
        chords: dict[Fraction, list[Sound]] = {}
        for sound in self._played:
            chords.setdefault(grid.snap(tempo.beat_at(sound.start)), []).append(sound)
        starts = sorted(chords)
        result = Phrase()
        for index, start in enumerate(starts):
            chord = chords[start]
            lifted = grid.snap(tempo.beat_at(max(sound.end for sound in chord)))
            end = min([max(lifted, start + grid.step), *starts[index + 1 :]])
            pitches = tuple(map(scale.spell, sorted({sound.midi for sound in chord})))
            note = Note(pitches, end - start, max(sound.velocity for sound in chord))
            result += Phrase([note]) >> start - result.length
        return result
