"""Extract the frames from a serial line's bytes, which arrive in `chunks` cut at any point.

Byte 192 always ends a frame; one with no bytes at all is ignored. Within a frame 219 is an
escape: 219, 220 stands for 192 and 219, 221 for 219. An escape followed by anything else, even
the frame's end, spoils the frame. After unescaping, a frame's last byte must be the XOR of
those before it (0 if there are none), or it is spoiled too. Bytes after the last 192 are
ignored. Return `(payloads, number of spoiled frames)`, where the payloads are the good frames,
as lists without their check byte.
"""

from random import Random

from bugyard_python.authoring import Bug, Category, Program

END = 192
ESCAPE = 219
ESCAPED = {220: END, 221: ESCAPE}


def parity(data: list[int]) -> int:
    total = 0
    for byte in data:
        total ^= byte
    return total


class Receiver:
    def __init__(self) -> None:
        self.payloads: list[list[int]] = []
        self.spoiled = 0
        self.frame: list[int] = []
        self.escaping = False
        self.damaged = False

    def finish(self) -> None:
        if self.damaged or self.escaping or parity(self.frame) != 0:
            self.spoiled += 1
        elif self.frame:
            self.payloads.append(self.frame[:-1])
        self.frame = []
        self.escaping = self.damaged = False

    def unescape(self, byte: int) -> None:
        if byte in ESCAPED:
            self.frame.append(ESCAPED[byte])
        else:
            self.damaged = True
        self.escaping = False

    def feed(self, chunk: list[int]) -> None:
        for byte in chunk:
            if byte == END:
                self.finish()
            elif self.escaping:
                self.unescape(byte)
            elif byte == ESCAPE:
                self.escaping = True
            else:
                self.frame.append(byte)


def read_serial_frames(chunks: list[list[int]]) -> tuple[list[list[int]], int]:
    receiver = Receiver()
    for chunk in chunks:
        receiver.feed(chunk)
    return receiver.payloads, receiver.spoiled


def make_input(rng: Random) -> tuple[list[list[int]]]:
    line: list[int] = []
    for _ in range(rng.randint(1, 4)):
        payload = rng.choices([0, 1, 7, 12, END, ESCAPE, 220], k=rng.randint(0, 3))
        for byte in [*payload, parity(payload)]:
            line += {END: [ESCAPE, 220], ESCAPE: [ESCAPE, 221]}.get(byte, [byte])
        line += rng.choice([[], [], [], [], [END], [5], [ESCAPE], [ESCAPE, 0]])
        line.append(END)
    line += rng.choice([[], [], [3, 3]])
    step = rng.randint(2, 7)
    return ([line[start : start + step] for start in range(0, len(line), step)],)


PROGRAM = Program(
    entry=read_serial_frames,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(
            Category.WRONG_VARIABLE, "self.escaping = self.damaged = False", "self.escaping = False"
        ),
        Bug(
            Category.WRONG_VARIABLE,
            "        for byte in chunk:",
            "        self.escaping = False\n        for byte in chunk:",
        ),
        Bug(Category.MISSING_EDGE_CASE, "self.damaged or self.escaping or", "self.damaged or"),
        Bug(Category.MISSING_EDGE_CASE, "elif self.frame:", "elif self.frame[:-1]:"),
    ],
)
