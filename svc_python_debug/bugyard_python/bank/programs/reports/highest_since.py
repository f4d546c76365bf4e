"""Find the "highest since" or "lowest since" note for each figure of a series.

`figures` holds ints, and None for periods without data. A figure is compared with the latest
earlier one that is not None. If it rose, its note is `("high", position)`, with the position (from
0) of the latest earlier figure that is at least as high. If it fell, the note is `("low",
position)`, with that of the latest earlier figure that is at least as low. The position is None if
there is no such figure. Return one note per entry; the note is None for a missing figure, the
first figure, and an unchanged one.
"""

from random import Random

from bugyard_python.authoring import Bug, Category, Program, Slow


def push(stack: list[tuple[int, int]], height: int, position: int) -> int | None:
    while stack and stack[-1][0] < height:
        stack.pop()
    since = stack[-1][1] if stack else None
    stack.append((height, position))
    return since


def highest_since(figures: list[int | None]) -> list[tuple[str, int | None] | None]:
    peaks: list[tuple[int, int]] = []
    troughs: list[tuple[int, int]] = []
    notes: list[tuple[str, int | None] | None] = [None] * len(figures)
    previous = None
    for position, figure in enumerate(figures):
        if figure is None:
            continue
        high = push(peaks, figure, position)
        low = push(troughs, -figure, position)
        if previous is not None and figure != previous:
            notes[position] = ("high", high) if figure > previous else ("low", low)
        previous = figure
    return notes


def walk_backwards(figures: list[int | None]) -> list[tuple[str, int | None] | None]:
    notes: list[tuple[str, int | None] | None] = [None] * len(figures)
    known: list[tuple[int, int]] = []
    for position, figure in enumerate(figures):
        if figure is None:
            continue
        if known and figure != known[-1][1]:
            sign = 1 if figure > known[-1][1] else -1
            matches = [index for index, value in known if sign * value >= sign * figure]
            notes[position] = ("high" if sign > 0 else "low", max(matches, default=None))
        known.append((position, figure))
    return notes


def make_input(rng: Random) -> tuple[object, ...]:
    return (
        [
            rng.randint(-2, 4) if rng.random() < 0.85 else None
            for _ in range(rng.choice([0, 2, 4, 5, 6, 7, 8, 9, 10, 12]))
        ],
    )


def make_large_input(rng: Random) -> tuple[object, ...]:
    # A steep rise and a slow fall, so that every note lies far back and many figures stay in play.
    figures = [9 * period + rng.randrange(8) for period in range(46_000)]
    figures += [9 * 46_000 - 2 * period - rng.randrange(2) for period in range(36_000)]
    return ([figure if rng.random() < 0.99 else None for figure in figures],)


PROGRAM = Program(
    entry=highest_since,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(Category.TYPE_ERROR, "if figure is None:", "if not figure:"),
        Bug(Category.MISSING_EDGE_CASE, "while stack and", "if stack and"),
        Bug(Category.WRONG_VARIABLE, "troughs: list[tuple[int, int]] = []", "troughs = peaks"),
    ],
    slow=Slow(walk_backwards, make_large_input),
)
