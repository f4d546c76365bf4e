"""Reads the text notation."""

import re
from fractions import Fraction
from math import prod

from .errors import NotationError, TuneError
from .keys import Key
from .phrase import DEFAULT_VELOCITY, Note, Phrase
from .pitch import Pitch, alteration
from .repeats import BarLine, Item, Unfolder

_PITCH = r"([a-g])(##?|bb?|n)?([0-9])?"
_NOTE = (
    rf"(?P<heads>r|{_PITCH}(\+{_PITCH})*)"
    r"(:(?P<value>1|2|4|8|16|32|64)(?P<dots>\.*))?"
    r"(?P<marks>[>'~]*)"
)
_DYNAMICS = ("!pp", "!p", "!mp", "!mf", "!f", "!ff")
_ACCENT = 20


class _Reader:
    def __init__(self, key: Key) -> None:
        self._key = key
        self._octave = 4
        self._length = Fraction(1)
        self._velocity = DEFAULT_VELOCITY
        self._accidentals: dict[tuple[str, int], int] = {}
        self._tuplets: list[tuple[Fraction, int]] = []
        self._out = Unfolder()

    def read(self, text: str) -> list[Item]:
        words = [word for line in text.splitlines() for word in line.partition("%")[0].split()]
        for token, word in enumerate(words, 1):
            if match := re.fullmatch(_NOTE, word):
                self._out.add(self._note(match))
            elif self._bar_sign(word, token):
                self._accidentals.clear()
            else:
                self._direction(word, token)
        if self._tuplets:
            raise NotationError("unclosed tuplet", self._tuplets[-1][1])
        return self._out.finish()

    def _bar_sign(self, word: str, token: int) -> bool:
        if word == "|":
            self._out.add(BarLine(token))
        elif word == "|:":
            self._out.begin(token)
        elif match := re.fullmatch(r":\|(?:x([1-9][0-9]?))?", word):
            self._out.end(int(match[1]) if match[1] else None, token)
        elif re.fullmatch(r"\[[1-9](,[1-9])*|\]", word):
            self._out.ending([int(digit) for digit in word if digit.isdigit()], token)
        else:
            return False
        return True

    def _direction(self, word: str, token: int) -> None:
        if word in _DYNAMICS:
            self._velocity = 32 + 16 * _DYNAMICS.index(word)
        elif match := re.fullmatch(r"\(([1-9]):([1-9])", word):
            self._tuplets.append((Fraction(int(match[2]), int(match[1])), token))
        elif word == ")" and self._tuplets:
            self._tuplets.pop()
        elif word.startswith("@"):
            self._change_key(word[1:], token)
        else:
            raise NotationError(f"unexpected {word}", token)

    def _change_key(self, name: str, token: int) -> None:
        try:
            self._key = Key.parse(name)
        except TuneError as error:
            raise NotationError(str(error), token) from error
        self._accidentals.clear()

    def _note(self, match: re.Match[str]) -> Note:
        pitches = tuple(self._pitch(*head) for head in re.findall(_PITCH, match["heads"]))
        if match["value"]:
            dotted = 2 - Fraction(1, 2 ** len(match["dots"]))
            self._length = Fraction(4, int(match["value"])) * dotted
        length = self._length * prod(ratio for ratio, _ in self._tuplets)
        marks = match["marks"]
        velocity = min(127, self._velocity + _ACCENT) if ">" in marks else self._velocity
        return Note(pitches, length, velocity, "'" in marks, "~" in marks)

    def _pitch(self, name: str, signs: str, octave: str) -> Pitch:
        letter = name.upper()
        if octave:
            self._octave = int(octave)
        line = (letter, self._octave)
        if signs:
            self._accidentals[line] = alteration(signs)
        return Pitch(letter, self._accidentals.get(line, self._key.alter(letter)), self._octave)


def read(text: str, key: Key) -> tuple[Phrase, list[tuple[Fraction, int]]]:
    """The phrase, and the beat and token number of each bar line as it is played."""
    notes = []
    bar_lines = []
    beat = Fraction()
    for item in _Reader(key).read(text):
        if isinstance(item, BarLine):
            bar_lines.append((beat, item.token))
        else:
            notes.append(item)
            beat += item.length
    return Phrase(notes), bar_lines


def parse(text: str, key: Key | str = "C") -> Phrase:
    return read(text, Key.of(key))[0]
