"""Correct the words in which one key was hit wrongly.

`vocabulary` holds `(word, count)` pairs in lower-case letters; the counts of a repeated word
add up. Each of `typed` is looked up in lower case. A known word is its own correction.
Otherwise the candidates are the known words of the same length that differ in exactly one
position, and the correction is the one with the highest count, the alphabetically first in a
tie. Return the corrections in lower case, with None where there is no candidate.
"""

from random import Random

from bugyard_python.authoring import Bug, Category, Program, Slow


def total_counts(vocabulary: list[tuple[str, int]]) -> dict[str, int]:
    counts: dict[str, int] = {}
    for word, count in vocabulary:
        counts[word] = counts.get(word, 0) + count
    return counts


def blanked(word: str) -> list[str]:
    return [word[:index] + "_" + word[index + 1 :] for index in range(len(word))]


def correct_mistyped_words(vocabulary: list[tuple[str, int]], typed: list[str]) -> list[str | None]:
    counts = total_counts(vocabulary)
    best: dict[str, tuple[int, str]] = {}
    for word, count in counts.items():
        for pattern in blanked(word):
            if pattern not in best or (-count, word) < best[pattern]:
                best[pattern] = (-count, word)
    corrections: list[str | None] = []
    for word in map(str.lower, typed):
        if word in counts:
            corrections.append(word)
            continue
        candidates = [best[pattern] for pattern in blanked(word) if pattern in best]
        corrections.append(min(candidates)[1] if candidates else None)
    return corrections


def correct_by_comparing(vocabulary: list[tuple[str, int]], typed: list[str]) -> list[str | None]:
    counts = total_counts(vocabulary)
    corrections = []
    for word in map(str.lower, typed):
        candidates = []
        for known, count in counts.items():
            if len(known) != len(word):
                continue
            differences = sum(1 for index in range(len(word)) if word[index] != known[index])
            if differences <= 1:
                candidates.append((differences, -count, known))
        corrections.append(min(candidates)[2] if candidates else None)
    return corrections


def make_input(rng: Random) -> tuple[list[tuple[str, int]], list[str]]:
    words = ["cat", "cot", "cut", "car", "bat", "bar", "at", "cart"]
    vocabulary = [(word, rng.randint(1, 3)) for word in rng.choices(words, k=rng.randint(0, 9))]
    return vocabulary, rng.choices([*words, "CAT", "Cit", "cab", "it", "card"], k=rng.randint(1, 5))


def make_large_input(rng: Random) -> tuple[list[tuple[str, int]], list[str]]:
    starts = rng.choices(["con", "dis", "pre", "sub"], k=10_000)
    words = [start + "".join(rng.choices("abcdefghijklmnopqrstuvwxyz", k=3)) for start in starts]
    return [(word, rng.randint(1, 50)) for word in words[:6000]], words[6000:]


PROGRAM = Program(
    entry=correct_mistyped_words,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(Category.WRONG_RETURN, "min(candidates)[1]", "candidates[0][1]"),
        Bug(Category.WRONG_VARIABLE, "counts.get(word, 0) + count", "count"),
        Bug(Category.MISSING_EDGE_CASE, "map(str.lower, typed)", "typed"),
    ],
    slow=Slow(correct_by_comparing, make_large_input),
)
