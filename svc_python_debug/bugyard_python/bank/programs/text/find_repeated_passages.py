"""Find the passages of a document that repeat earlier text.

A window is `size` (1 or more) consecutive entries of `words`, compared in lower case. A window
is a repeat if an equal window lies wholly before it, without overlapping it. Return the maximal
runs of words that are covered by repeats, in order, as `(start, stop)` with `stop` exclusive.
Repeats that overlap or touch form one run.
"""

from random import Random

from bugyard_python.authoring import Bug, Category, Program, Slow


def add_run(runs: list[tuple[int, int]], start: int, stop: int) -> None:
    if runs and start <= runs[-1][1]:
        runs[-1] = (runs[-1][0], stop)
    else:
        runs.append((start, stop))


def find_repeated_passages(words: list[str], size: int) -> list[tuple[int, int]]:
    folded = [word.lower() for word in words]
    first_seen: dict[tuple[str, ...], int] = {}
    runs: list[tuple[int, int]] = []
    for start in range(len(folded) - size + 1):
        window = tuple(folded[start : start + size])
        earliest = first_seen.setdefault(window, start)
        if earliest + size <= start:
            add_run(runs, start, start + size)
    return runs


def passages_by_comparing(words: list[str], size: int) -> list[tuple[int, int]]:
    folded = [word.lower() for word in words]
    runs: list[tuple[int, int]] = []
    for start in range(len(folded) - size + 1):
        window = folded[start : start + size]
        for earlier in range(start - size + 1):
            if folded[earlier : earlier + size] == window:
                add_run(runs, start, start + size)
                break
    return runs


def make_input(rng: Random) -> tuple[list[str], int]:
    pool = ["so", "So", "it", "so", "is"][: rng.randint(3, 5)]
    return rng.choices(pool, k=rng.randint(2, 14)), rng.choice([1, 2, 2, 2, 3])


def make_large_input(rng: Random) -> tuple[list[str], int]:
    return [f"w{rng.randrange(3)}" for _ in range(26_000)], 11


PROGRAM = Program(
    entry=find_repeated_passages,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(
            Category.TYPE_ERROR,
            "tuple(folded[start : start + size])",
            "tuple(sorted(folded[start : start + size]))",
        ),
        Bug(Category.MISSING_EDGE_CASE, "earliest + size <= start", "earliest != start"),
        Bug(Category.WRONG_VARIABLE, "(runs[-1][0], stop)", "(start, stop)"),
    ],
    slow=Slow(passages_by_comparing, make_large_input),
)
