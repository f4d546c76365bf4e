"""Right answers to `offsets_to_positions`."""

from bisect import bisect_right
from itertools import accumulate

Positions = list[tuple[int, int] | None]


def quadratic_count(lines: list[str], offsets: list[int]) -> Positions:
    text = "\n".join(lines)
    return [
        (text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset))
        if 0 <= offset <= len(text)
        else None
        for offset in offsets
    ]


def quadratic_sum_of_a_slice(lines: list[str], offsets: list[int]) -> Positions:
    sizes = [len(line) + 1 for line in lines]
    ends, positions = list(accumulate(sizes)), {}
    for offset in set(offsets):
        if 0 <= offset < ends[-1]:
            line = bisect_right(ends, offset)
            positions[offset] = (line + 1, offset - sum(sizes[:line]) + 1)
    return [positions.get(offset) for offset in offsets]


def efficient_scan(lines: list[str], offsets: list[int]) -> Positions:
    wanted, positions = set(offsets), {}
    line = column = 1
    for offset, character in enumerate("\n".join(lines) + "\n"):
        if offset in wanted:
            positions[offset] = (line, column)
        line, column = (line + 1, 1) if character == "\n" else (line, column + 1)
    return [positions.get(offset) for offset in offsets]


def pacer_sweep(lines: list[str], offsets: list[int]) -> Positions:
    """The reference is one call of `bisect` an offset, and its limit would be tight for a scan."""
    positions: Positions = [None] * len(offsets)
    line = start = 0
    for offset, at in sorted((offset, at) for at, offset in enumerate(offsets) if offset >= 0):
        while line < len(lines) and offset > start + len(lines[line]):
            start += len(lines[line]) + 1
            line += 1
        if line < len(lines):
            positions[at] = (line + 1, offset - start + 1)
    return positions
