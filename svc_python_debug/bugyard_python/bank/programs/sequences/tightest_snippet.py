"""Choose the shortest excerpt of a document that shows all the search terms.

`words` is the document. Words and `terms` are compared without regard to case. Terms that occur
nowhere in the document are ignored, and a repeated term counts once. Return `(start, stop)`, the
slice bounds of the shortest run of words that contains every remaining term, the earliest on a
tie, or None if no term remains.
"""

from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program, Slow


def tightest_snippet(words: list[str], terms: list[str]) -> tuple[int, int] | None:
    folded = [word.lower() for word in words]
    wanted = {term.lower() for term in terms} & set(folded)
    if not wanted:
        return None
    counts: dict[str, int] = {}
    best = (0, len(words))
    start = 0
    for stop, word in enumerate(folded, 1):
        if word in wanted:
            counts[word] = counts.get(word, 0) + 1
        while len(counts) == len(wanted):
            if stop - start < best[1] - best[0]:
                best = (start, stop)
            forget(counts, folded[start])
            start += 1
    return best


def forget(counts: dict[str, int], word: str) -> None:
    if counts.get(word, 0) > 1:
        counts[word] -= 1
    else:
        counts.pop(word, None)


def snippet_from_each_start(words: list[str], terms: list[str]) -> tuple[int, int] | None:
    folded = [word.lower() for word in words]
    wanted = {term.lower() for term in terms} & set(folded)
    if not wanted:
        return None
    best = (0, len(words))
    for start in range(len(words)):
        missing = set(wanted)
        stop = start
        while missing and stop < len(words):
            missing.discard(folded[stop])
            stop += 1
        if not missing and stop - start < best[1] - best[0]:
            best = (start, stop)
    return best


def make_input(rng: Random) -> tuple[Any, ...]:
    pool = ["red", "Red", "fox", "FOX", "ran", "a", "to"]
    return rng.choices(pool, k=rng.randint(0, 15)), rng.choices(
        [*pool, "owl"], k=rng.choice([0, 1, 2, 3, 3, 3, 4, 4, 4, 5])
    )


def make_large_input(rng: Random) -> tuple[Any, ...]:
    # Every term comes early, some again in the same order, and then they come at random.
    numbers = rng.sample(range(10_000), 10_000)
    numbers += numbers[:6000] + rng.choices(range(10_000), k=24_000)
    return [f"w{number}" for number in numbers], [f"W{number}" for number in range(9000)]


PROGRAM = Program(
    entry=tightest_snippet,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(
            Category.MISSING_EDGE_CASE,
            "{term.lower() for term in terms} & set(folded)",
            "{term.lower() for term in terms} & set(words)",
        ),
        Bug(
            Category.WRONG_VARIABLE,
            "while len(counts) == len(wanted):",
            "while sum(counts.values()) >= len(wanted):",
        ),
        Bug(
            Category.MISSING_EDGE_CASE,
            "        counts[word] -= 1\n    else:\n        counts.pop",
            "        counts[word] -= 1\n    counts.pop",
        ),
    ],
    slow=Slow(snippet_from_each_start, make_large_input),
)
