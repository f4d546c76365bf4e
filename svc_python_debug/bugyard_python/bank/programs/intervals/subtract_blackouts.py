"""Remove blackout periods from each availability window.

Windows and blackouts are half-open `(start, end)` pairs of integers, in any order, and may
overlap. A pair whose `end` is not after its `start` is empty and has no effect. Return one list
for each window, in the order given: the maximal non-empty `(start, end)` tuples of that window
which no blackout touches, in increasing order.
"""

from bisect import bisect_right
from random import Random

from bugyard_python.authoring import Bug, Category, Program, Slow


def merged(spans: list[tuple[int, int]]) -> list[tuple[int, int]]:
    result: list[tuple[int, int]] = []
    for start, end in sorted(spans):
        if start >= end:
            continue
        if result and start <= result[-1][1]:
            result[-1] = (result[-1][0], max(result[-1][1], end))
        else:
            result.append((start, end))
    return result


def subtract_blackouts(
    windows: list[tuple[int, int]], blackouts: list[tuple[int, int]]
) -> list[list[tuple[int, int]]]:
    blocks = merged(blackouts)
    ends = [end for _, end in blocks]
    remaining = []
    for cursor, end in windows:
        pieces = []
        index = bisect_right(ends, cursor)
        while index < len(blocks) and blocks[index][0] < end:
            if cursor < blocks[index][0]:
                pieces.append((cursor, blocks[index][0]))
            cursor = ends[index]
            index += 1
        if cursor < end:
            pieces.append((cursor, end))
        remaining.append(pieces)
    return remaining


def cut_one_by_one(
    windows: list[tuple[int, int]], blackouts: list[tuple[int, int]]
) -> list[list[tuple[int, int]]]:
    remaining = []
    for cursor, end in windows:
        pieces = []
        for low, high in sorted(blackouts):
            if low < high and low < end and high > cursor:
                if cursor < low:
                    pieces.append((cursor, low))
                cursor = high
        if cursor < end:
            pieces.append((cursor, end))
        remaining.append(pieces)
    return remaining


def make_spans(rng: Random, count: int, reach: int, longest: int) -> list[tuple[int, int]]:
    starts = [rng.randint(0, reach) for _ in range(count)]
    return [(start, start + rng.randint(-1, longest)) for start in starts]


def make_input(rng: Random) -> tuple[object, ...]:
    return make_spans(rng, rng.randint(1, 3), 9, 11), make_spans(rng, rng.randint(0, 6), 13, 5)


def make_large_input(rng: Random) -> tuple[object, ...]:
    blackouts = [(start, start + rng.randint(1, 9)) for start in range(600_000, 0, -10)]
    return make_spans(rng, 22_000, 150_000, 12), blackouts


PROGRAM = Program(
    entry=subtract_blackouts,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(Category.MISSING_EDGE_CASE, "max(result[-1][1], end)", "end"),
        Bug(Category.MISSING_EDGE_CASE, "        if start >= end:\n            continue\n", ""),
        Bug(
            Category.WRONG_VARIABLE, "[end for _, end in blocks]", "[start for start, _ in blocks]"
        ),
    ],
    slow=Slow(cut_one_by_one, make_large_input),
)
