"""A music sequencer with exact time."""

from .errors import NotationError, TuneError
from .keys import Key
from .meter import MeterMap
from .midi import to_midi
from .notation import parse
from .phrase import Note, Phrase
from .pitch import Interval, Pitch
from .quantise import Grid, Take
from .render import Player, render
from .score import Score
from .tempo import TempoMap

__all__ = [
    "Grid",
    "Interval",
    "Key",
    "MeterMap",
    "NotationError",
    "Note",
    "Phrase",
    "Pitch",
    "Player",
    "Score",
    "Take",
    "TempoMap",
    "TuneError",
    "parse",
    "render",
    "to_midi",
]
