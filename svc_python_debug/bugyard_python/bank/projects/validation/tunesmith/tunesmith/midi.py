"""Standard MIDI files."""

from fractions import Fraction
from struct import pack

from .exact import nearest, within
from .score import Score
from .voice import Voice

Message = tuple[int, bytes]


def _varint(value: int) -> bytes:
    groups = [value % 128]
    while value := value // 128:
        groups.append(128 + value % 128)
    return bytes(reversed(groups))


def _meta(kind: int, data: bytes) -> bytes:
    return bytes([0xFF, kind]) + _varint(len(data)) + data


def _chunk(tag: bytes, body: bytes) -> bytes:
    return tag + pack(">I", len(body)) + body


class _Writer:
    def __init__(self, score: Score, resolution: int) -> None:
        self._score = score
        self._resolution = resolution

    def _tick(self, beat: Fraction) -> int:
        return nearest(beat * self._resolution)

    def conductor(self) -> bytes:
        score = self._score
        messages = [(0, _meta(0x59, pack("bB", score.key.sharps, score.key.minor)))]
        for bar, count, unit in score.meters.changes:
            signature = bytes([count, unit.bit_length() - 1, 24, 8])
            messages.append((self._tick(score.meters.start_of(bar)), _meta(0x58, signature)))
        for beat, bpm in score.tempos.changes:
            micros = within(nearest(60_000_000 / bpm), 1, 0xFFFFFF, "microseconds per beat")
            messages.append((self._tick(beat), _meta(0x51, micros.to_bytes(3))))
        return self._track(sorted(messages, key=lambda message: message[0]))

    def part(self, voice: Voice) -> bytes:
        notes = []
        for sound in voice.sounds():
            start, end = self._tick(sound.start), self._tick(sound.end)
            if start < end:
                notes.append((start, bytes([0x90 + voice.channel, sound.midi, sound.velocity])))
                notes.append((end, bytes([0x80 + voice.channel, sound.midi, 0])))
        setup = [
            (0, _meta(0x03, voice.name.encode())),
            (0, bytes([0xC0 + voice.channel, voice.program])),
        ]
        return self._track(setup + sorted(notes))

    def _track(self, messages: list[Message]) -> bytes:
        end = max(self._tick(self._score.length), messages[-1][0])
        body = b""
        now = 0
        status = None
        for tick, data in [*messages, (end, _meta(0x2F, b""))]:
            running = data[0] == status and status != 0xFF
            body += _varint(tick - now) + (data[1:] if running else data)
            now = tick
            status = data[0]
        return _chunk(b"MTrk", body)


def to_midi(score: Score, resolution: int = 96) -> bytes:
    writer = _Writer(score, within(resolution, 1, 0x7FFF, "resolution"))
    tracks = [writer.conductor(), *map(writer.part, score.audible)]
    return _chunk(b"MThd", pack(">HHH", 1, len(tracks), resolution)) + b"".join(tracks)
