"""Right answers to `correct_mistyped_words`."""

from collections import Counter
from itertools import groupby
from operator import ne
from string import ascii_lowercase

Vocabulary = list[tuple[str, int]]


def _ranks(vocabulary: Vocabulary) -> dict[str, int]:
    counts: Counter[str] = Counter()
    for word, count in vocabulary:
        counts[word] += count
    return {
        word: rank
        for rank, word in enumerate(sorted(counts, key=lambda word: (-counts[word], word)))
    }


def quadratic_search_text(vocabulary: Vocabulary, typed: list[str]) -> list[str | None]:
    """One half of a word is typed rightly, so search for each half."""
    ranks = _ranks(vocabulary)
    texts = {
        size: "\n" + "\n".join(words) + "\n" for size, words in groupby(sorted(ranks, key=len), len)
    }
    fixes: dict[str, str | None] = {word: word for word in ranks}
    for word in set(map(str.lower, typed)) - fixes.keys():
        text, half, near = texts.get(len(word), ""), len(word) // 2, []
        for part, offset in (("\n" + word[:half], 1), (word[half:] + "\n", -half)):
            at = -1
            while (at := text.find(part, at + 1)) >= 0:
                other = text[at + offset : at + offset + len(word)]
                if other in ranks and len(other) == len(word) and sum(map(ne, word, other)) == 1:
                    near.append(other)
        fixes[word] = min(near, key=ranks.__getitem__, default=None)
    return [fixes[word.lower()] for word in typed]


def efficient_every_letter(vocabulary: Vocabulary, typed: list[str]) -> list[str | None]:
    ranks = _ranks(vocabulary)
    fixes: list[str | None] = []
    for word in map(str.lower, typed):
        if word in ranks:
            fixes.append(word)
            continue
        halves = [(word[:at], word[at + 1 :]) for at in range(len(word))]
        near = [start + letter + end for start, end in halves for letter in ascii_lowercase]
        fixes.append(min(ranks.keys() & near, key=ranks.__getitem__, default=None))
    return fixes
