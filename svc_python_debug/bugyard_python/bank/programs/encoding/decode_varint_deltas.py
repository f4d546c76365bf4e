"""Decode the readings in a stream of bytes (ints from 0 to 255).

The stream is a run of varints. Each byte carries 7 bits, least significant group first, and has
its top bit set unless it is the varint's last. Each varint stands for a signed difference: 0,
1, 2, 3, 4 and so on mean 0, -1, 1, -2, 2 and so on. A reading is the one before it (`base`, for
the first) plus its difference.

Return `(readings, number of bytes left over)`: those of an unfinished varint at the end are left
over. Raises ValueError as soon as a varint's third byte has its top bit set.
"""

from random import Random

from bugyard_python.authoring import Bug, Category, Program


def to_signed(number: int) -> int:
    if number % 2 == 0:
        return number // 2
    return -((number + 1) // 2)


def decode_varint_deltas(stream: list[int], base: int) -> tuple[list[int], int]:
    readings = []
    level = base
    number = 0
    used = 0
    for byte in stream:
        number |= (byte & 127) << (7 * used)
        used += 1
        if byte < 128:
            level += to_signed(number)
            readings.append(level)
            number = 0
            used = 0
        elif used == 3:
            raise ValueError("varint too long")
    return readings, used


def make_input(rng: Random) -> tuple[list[int], int]:
    stream = []
    for _ in range(rng.randint(0, 4)):
        stream += rng.choices([128, 129, 172, 255], k=rng.choice([0, 0, 1, 1, 2]))
        stream.append(rng.choice([0, 1, 2, 3, 64, 127]))
    return stream + [128] * rng.choice([0] * 8 + [1, 1, 2, 3]), rng.randint(-20, 50)


PROGRAM = Program(
    entry=decode_varint_deltas,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(
            Category.WRONG_VARIABLE,
            "level += to_signed(number)",
            "level = base + to_signed(number)",
        ),
        Bug(Category.WRONG_VARIABLE, "            number = 0\n", ""),
        Bug(Category.TYPE_ERROR, "return -((number + 1) // 2)", "return int(-number / 2)"),
    ],
)
