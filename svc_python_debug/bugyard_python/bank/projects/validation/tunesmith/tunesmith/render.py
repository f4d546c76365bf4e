"""Timed events, and a transport that hands them out."""

from fractions import Fraction
from typing import NamedTuple

from .exact import Exact, not_negative
from .score import Score


class Event(NamedTuple):
    time: Fraction
    kind: str
    channel: int
    midi: int
    velocity: int


def render(score: Score) -> list[Event]:
    events = []
    seconds = score.tempos.seconds
    for voice in score.audible:
        for sound in voice.sounds():
            events.append(
                Event(seconds(sound.start), "on", voice.channel, sound.midi, sound.velocity)
            )
            events.append(Event(seconds(sound.end), "off", voice.channel, sound.midi, 0))
    return sorted(events)


class Player:
    def __init__(self, score: Score) -> None:
        self._score = score
        self._events = render(score)
        self._down: set[tuple[int, int]] = set()
        self.position = Fraction()

    @property
    def sounding(self) -> list[tuple[int, int]]:
        return sorted(self._down)

    def advance(self, seconds: Exact) -> list[Event]:
        end = self.position + not_negative(seconds, "time")
        due = [event for event in self._events if self.position <= event.time < end]
        self.position = end
        sent = []
        for event in due:
            note = (event.channel, event.midi)
            if event.kind == "on":
                self._down.add(note)
                sent.append(event)
            elif note in self._down:
                self._down.remove(note)
                sent.append(event)
        return sent

    def stop(self) -> list[Event]:
        offs = [Event(self.position, "off", channel, midi, 0) for channel, midi in self.sounding]
        self._down.clear()
        return offs

    def seek(self, bar: int) -> list[Event]:
        target = self._score.tempos.seconds(self._score.meters.start_of(bar))
        self._events = render(self._score)
        offs = self.stop()
        self.position = target
        return offs
