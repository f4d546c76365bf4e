"""Find the ranges of an allow-list that another single range makes redundant.

A range is `(low, high)`, inclusive integers, and its ends may be written in either order. It is
redundant if a different entry contains all of it, except that of several entries that cover
exactly the same numbers the first is not made redundant by the others. Return the positions (from
0) of the redundant entries in increasing order.
"""

from random import Random

from bugyard_python.authoring import Bug, Category, Program, Slow


def upright(ranges: list[tuple[int, int]]) -> list[tuple[int, int]]:
    return [(min(pair), max(pair)) for pair in ranges]


def redundant_ranges(ranges: list[tuple[int, int]]) -> list[int]:
    spans = upright(ranges)
    order = sorted(range(len(spans)), key=lambda i: (spans[i][0], -spans[i][1]))
    redundant = []
    reach = None
    for index in order:
        high = spans[index][1]
        if reach is not None and high <= reach:
            redundant.append(index)
        else:
            reach = high
    return sorted(redundant)


def check_every_pair(ranges: list[tuple[int, int]]) -> list[int]:
    spans = upright(ranges)
    redundant = []
    for index, (low, high) in enumerate(spans):
        for other, (start, end) in enumerate(spans):
            same = start == low and end == high
            if start <= low and high <= end and (not same or other < index):
                redundant.append(index)
                break
    return redundant


def make_input(rng: Random) -> tuple[object, ...]:
    lows = [rng.randint(-4, 5) for _ in range(rng.choice([0, 2, 3, 4, 5, 6, 7, 8]))]
    return ([(low, low + rng.randint(-2, 4)) for low in lows],)


def make_large_input(rng: Random) -> tuple[object, ...]:
    lows = [rng.randrange(1_000_000) for _ in range(13_000)]
    return ([(low, low + rng.randint(100, 140)) for low in lows],)


PROGRAM = Program(
    entry=redundant_ranges,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(Category.MISSING_EDGE_CASE, "(spans[i][0], -spans[i][1])", "spans[i][0]"),
        Bug(Category.TYPE_ERROR, "reach is not None and", "reach and"),
        Bug(Category.WRONG_RETURN, "return sorted(redundant)", "return redundant"),
    ],
    slow=Slow(check_every_pair, make_large_input),
)
