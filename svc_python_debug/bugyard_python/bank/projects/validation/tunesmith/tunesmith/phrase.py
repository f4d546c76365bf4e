"""Notes, and immutable runs of them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from .exact import Exact, not_negative, positive, within
from .keys import Key
from .pitch import Interval, Pitch

DEFAULT_VELOCITY = 80


@dataclass(frozen=True)
class Note:
    """One pitch, a chord, or (with no pitches) a rest."""

    pitches: tuple[Pitch, ...]
    length: Fraction
    velocity: int = DEFAULT_VELOCITY
    staccato: bool = False
    tied: bool = False

    def __post_init__(self) -> None:
        positive(self.length, "length")
        within(self.velocity, 1, 127, "velocity")

    def __str__(self) -> str:
        name = "+".join(map(str, self.pitches)) or "r"
        return f"{name}:{self.length}" + ("'" if self.staccato else "") + ("~" if self.tied else "")


@dataclass(frozen=True)
class Sound:
    """One key held down, however many tied notes that took to write."""

    start: Fraction
    end: Fraction
    midi: int
    velocity: int


class Phrase:
    def __init__(self, notes: Iterable[Note] = ()) -> None:
        self.notes = tuple(notes)

    @classmethod
    def rest(cls, beats: Exact) -> Phrase:
        length = not_negative(beats, "length")
        return cls([Note((), length)] if length else [])

    @property
    def length(self) -> Fraction:
        return sum((note.length for note in self), Fraction())

    def timed(self) -> Iterator[tuple[Fraction, Note]]:
        start = Fraction()
        for note in self:
            yield start, note
            start += note.length

    def sounds(self) -> list[Sound]:
        sounds: list[Sound] = []
        held: dict[int, int] = {}  # MIDI number -> index into sounds
        for start, note in self.timed():
            end = start + (note.length / 2 if note.staccato and not note.tied else note.length)
            current = {}
            for midi in sorted({pitch.midi for pitch in note.pitches}):
                if midi in held:
                    current[midi] = held[midi]
                    sounds[held[midi]] = replace(sounds[held[midi]], end=end)
                else:
                    current[midi] = len(sounds)
                    sounds.append(Sound(start, end, midi, note.velocity))
            held = current if note.tied else {}
        return sounds

    def _repitch(self, change: Callable[[Pitch], Pitch]) -> Phrase:
        return Phrase(replace(note, pitches=tuple(map(change, note.pitches))) for note in self)

    def transpose(self, interval: Interval | str) -> Phrase:
        shift = Interval.of(interval)
        return self._repitch(lambda pitch: pitch + shift)

    def step(self, steps: int, key: Key | str) -> Phrase:
        scale = Key.of(key)
        return self._repitch(lambda pitch: scale.step(pitch, steps))

    def invert(self, axis: Pitch) -> Phrase:
        return self._repitch(lambda pitch: axis + (axis - pitch))

    def stretch(self, factor: Exact) -> Phrase:
        return Phrase(replace(note, length=note.length * factor) for note in self)

    def cut(self, start: Exact, end: Exact) -> Phrase:
        notes = []
        for onset, note in self.timed():
            length = min(onset + note.length, end) - max(onset, start)
            if length > 0:
                tied = note.tied and onset + note.length < end
                notes.append(replace(note, length=Fraction(length), tied=tied))
        return Phrase(notes)

    def __add__(self, other: Phrase) -> Phrase:
        return Phrase(self.notes + other.notes)

    def __mul__(self, times: int) -> Phrase:
        return Phrase(self.notes * times)

    def __truediv__(self, divisor: Exact) -> Phrase:
        return self.stretch(1 / positive(divisor, "divisor"))

    def __rshift__(self, beats: Exact) -> Phrase:
        return Phrase.rest(beats) + self

    def __neg__(self) -> Phrase:
        # A tie belongs to the earlier of its two notes, and those swap places.
        ties = [False, *(note.tied for note in self)]
        notes = [replace(note, tied=tied) for note, tied in zip(self, ties, strict=False)]
        return Phrase(reversed(notes))

    def __iter__(self) -> Iterator[Note]:
        return iter(self.notes)

    def __len__(self) -> int:
        return len(self.notes)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Phrase) and self.notes == other.notes

    def __str__(self) -> str:
        return " ".join(map(str, self))
