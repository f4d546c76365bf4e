"""Pack `(width, signed, value)` fields into bytes.

Fields follow each other without gaps, most significant bit first, and fill each byte from its
top bit. A signed field is in two's complement. A value that does not fit its field is clamped
to the nearest one that does. A field of width 0 ignores its value, and pads with zero bits to
the next byte boundary unless already on one. The last byte is padded likewise. Return `(list of
bytes as ints, number of values clamped)`.
"""

from random import Random

from bugyard_python.authoring import Bug, Category, Program


def clamp_to_field(width: int, signed: bool, value: int) -> int:
    lowest = -(1 << (width - 1)) if signed else 0
    highest = lowest + (1 << width) - 1
    return min(max(value, lowest), highest)


class BitWriter:
    def __init__(self) -> None:
        self.output: list[int] = []
        self.buffer = 0
        self.held = 0

    def write(self, value: int, width: int) -> None:
        self.buffer = (self.buffer << width) | (value % (1 << width))
        self.held += width
        while self.held >= 8:
            self.held -= 8
            self.output.append(self.buffer >> self.held)
            self.buffer %= 1 << self.held

    def align(self) -> None:
        if self.held > 0:
            self.write(0, 8 - self.held)


def pack_bit_fields(fields: list[tuple[int, bool, int]]) -> tuple[list[int], int]:
    writer = BitWriter()
    clamped = 0
    for width, signed, value in fields:
        if width == 0:
            writer.align()
            continue
        stored = clamp_to_field(width, signed, value)
        if stored != value:
            clamped += 1
        writer.write(stored, width)
    writer.align()
    return writer.output, clamped


def make_input(rng: Random) -> tuple[list[tuple[int, bool, int]]]:
    fields = []
    for width in rng.choices([0, 1, 3, 4, 5, 7, 8, 12, 16], k=rng.randint(0, 7)):
        edge = rng.choice([0, 2**width, 2**width // 2, -(2**width // 2), 5])
        fields.append((width, rng.random() < 0.5, edge + rng.randint(-1, 1)))
    return (fields,)


PROGRAM = Program(
    entry=pack_bit_fields,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(Category.TYPE_ERROR, "(value % (1 << width))", "abs(value)"),
        Bug(Category.WRONG_VARIABLE, "            self.buffer %= 1 << self.held\n", ""),
        Bug(
            Category.MISSING_EDGE_CASE,
            "        if self.held > 0:\n            self.write",
            "        self.write",
        ),
        Bug(Category.WRONG_VARIABLE, "writer.write(stored, width)", "writer.write(value, width)"),
    ],
)
