"""Compress a row of `pixels` into run and literal packets.

`limit` is 3 or more. Each maximal stretch of equal pixels is cut, from its start, into pieces
of `limit` pixels and a shorter rest. A piece of three or more becomes a run packet: minus its
length, then the pixel. The pixels of shorter pieces are literals. Consecutive literals are cut,
from their start, into packets of at most `limit`: their number, then the pixels. Return all
packets in the row's order as one flat list.
"""

from random import Random

from bugyard_python.authoring import Bug, Category, Program


def literal_packets(literals: list[int], limit: int) -> list[int]:
    packets = []
    for start in range(0, len(literals), limit):
        piece = literals[start : start + limit]
        packets += [len(piece), *piece]
    return packets


def run_length(pixels: list[int], start: int, limit: int) -> int:
    end = start + 1
    while end < len(pixels) and end - start < limit and pixels[end] == pixels[start]:
        end += 1
    return end - start


def pack_scanline(pixels: list[int], limit: int) -> list[int]:
    packed = []
    literals: list[int] = []
    index = 0
    while index < len(pixels):
        length = run_length(pixels, index, limit)
        if length >= 3:
            packed += literal_packets(literals, limit)
            packed += [-length, pixels[index]]
            literals.clear()
        else:
            literals += pixels[index : index + length]
        index += length
    return packed + literal_packets(literals, limit)


def make_input(rng: Random) -> tuple[list[int], int]:
    pixels = []
    for _ in range(rng.randint(0, 7)):
        pixels += [rng.choice([0, 9, 40, 128, 255])] * rng.choice([1, 1, 1, 2, 2, 3, 4, 7])
    return pixels, rng.randint(3, 6)


PROGRAM = Program(
    entry=pack_scanline,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(Category.WRONG_VARIABLE, "            literals.clear()\n", ""),
        Bug(
            Category.WRONG_RETURN,
            "return packed + literal_packets(literals, limit)",
            "return [*packed, len(literals), *literals] if literals else packed",
        ),
        Bug(Category.WRONG_VARIABLE, "[len(piece), *piece]", "[min(limit, len(literals)), *piece]"),
    ],
)
