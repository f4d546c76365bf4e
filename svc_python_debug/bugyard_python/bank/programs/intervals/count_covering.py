"""Count, for each moment, the bookings that are in progress.

`bookings` holds `(start, end)` pairs of integers, in any order. A booking covers `start` and every
moment up to, but not including, `end`. One whose `end` is not after its `start` is void and covers
nothing. Return one count for each entry of `moments`, in the same order.
"""

from bisect import bisect_right
from random import Random

from bugyard_python.authoring import Bug, Category, Program, Slow


def count_covering(bookings: list[tuple[int, int]], moments: list[int]) -> list[int]:
    real = [(start, end) for start, end in bookings if start < end]
    starts = sorted(start for start, _ in real)
    ends = sorted(end for _, end in real)
    counts = []
    for moment in moments:
        begun = bisect_right(starts, moment)
        over = bisect_right(ends, moment)
        counts.append(begun - over)
    return counts


def count_by_scanning(bookings: list[tuple[int, int]], moments: list[int]) -> list[int]:
    counts = []
    for moment in moments:
        active = 0
        for start, end in bookings:
            if start <= moment and moment < end:
                active += 1
        counts.append(active)
    return counts


def make_input(rng: Random) -> tuple[list[tuple[int, int]], list[int]]:
    starts = [rng.randint(-3, 12) for _ in range(rng.choice([0, 1, 2, 4, 6]))]
    bookings = [(start, start + rng.randint(-2, 7)) for start in starts]
    return bookings, [rng.randint(-4, 16) for _ in range(rng.choice([0, 1, 3, 5, 6]))]


def make_large_input(rng: Random) -> tuple[list[tuple[int, int]], list[int]]:
    starts = [rng.randrange(100_000) for _ in range(24_000)]
    bookings = [(start, start + rng.randint(1, 250_000)) for start in starts]
    return bookings, [rng.randrange(250_000) for _ in range(20_000)]


PROGRAM = Program(
    entry=count_covering,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(Category.MISSING_EDGE_CASE, " if start < end]", "]"),
        Bug(
            Category.WRONG_VARIABLE,
            "sorted(end for _, end in real)",
            "[end for _, end in sorted(real)]",
        ),
    ],
    slow=Slow(count_by_scanning, make_large_input),
)
