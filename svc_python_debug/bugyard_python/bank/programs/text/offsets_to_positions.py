"""Turn character offsets into the positions that an editor shows.

The document is `lines` (there is at least one) joined by single newline characters; a newline
belongs to the line that it ends. For each entry of `offsets`, counted from 0, return `(line,
column)`, both counted from 1. The offset just past the last character is valid, and lies on the
last line. A negative offset, or one beyond that, gives None.
"""

from bisect import bisect_right
from random import Random

from bugyard_python.authoring import Bug, Category, Program, Slow


def line_starts(lines: list[str]) -> list[int]:
    starts = [0]
    for line in lines:
        starts.append(starts[-1] + len(line) + 1)
    return starts


def offsets_to_positions(lines: list[str], offsets: list[int]) -> list[tuple[int, int] | None]:
    starts = line_starts(lines)
    positions: list[tuple[int, int] | None] = []
    for offset in offsets:
        if offset < 0 or offset >= starts[-1]:
            positions.append(None)
            continue
        number = bisect_right(starts, offset)
        positions.append((number, offset - starts[number - 1] + 1))
    return positions


def positions_by_scanning(lines: list[str], offsets: list[int]) -> list[tuple[int, int] | None]:
    positions = []
    for offset in offsets:
        found = None
        start = 0
        for index, line in enumerate(lines):
            end = start + len(line)
            if start <= offset and offset <= end:
                found = (index + 1, offset - start + 1)
                break
            start = end + 1
        positions.append(found)
    return positions


def make_input(rng: Random) -> tuple[list[str], list[int]]:
    lines = rng.choices(["", "x", "if", "end", "a = 1"], k=rng.randint(1, 5))
    size = len("\n".join(lines))
    return lines, [rng.randint(-1, size + 2) for _ in range(rng.randint(0, 6))]


def make_large_input(rng: Random) -> tuple[list[str], list[int]]:
    lines = ["x" * rng.randint(0, 30) for _ in range(24_000)]
    return lines, [rng.randrange(390_000) for _ in range(28_000)]


PROGRAM = Program(
    entry=offsets_to_positions,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(Category.MISSING_EDGE_CASE, "offset < 0 or ", ""),
        Bug(Category.OFF_BY_ONE, "len(line) + 1)", "len(line))"),
        Bug(
            Category.TYPE_ERROR,
            "(number, offset - starts[number - 1] + 1)",
            "[number, offset - starts[number - 1] + 1]",
        ),
    ],
    slow=Slow(positions_by_scanning, make_large_input),
)
