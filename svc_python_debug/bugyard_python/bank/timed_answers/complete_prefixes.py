"""Right answers to `complete_prefixes`."""

from bisect import bisect_left
from typing import Any

Answers = list[tuple[int, str | None]]


def _shared(first: str, last: str) -> str:
    return next((first[:at] for at, letter in enumerate(first) if letter != last[at]), first)


def quadratic_slice(words: list[str], prefixes: list[str]) -> Answers:
    known = sorted({word.lower() for word in words})
    answers: Answers = []
    for prefix in map(str.lower, prefixes):
        found = known[bisect_left(known, prefix) : bisect_left(known, prefix + "\x80")]
        answers.append((len(found), _shared(found[0], found[-1]) if found else None))
    return answers


def quadratic_search_text(words: list[str], prefixes: list[str]) -> Answers:
    listed = "\n" + "\n".join(sorted({word.lower() for word in words})) + "\n" if words else ""
    answers: dict[str, tuple[int, str | None]] = {}
    for prefix in set(map(str.lower, prefixes)):
        if (first := listed.find("\n" + prefix, 0, -1)) < 0:
            answers[prefix] = (0, None)
            continue
        last = listed.rfind("\n" + prefix, 0, -1)
        ends = [listed[at + 1 : listed.find("\n", at + 1)] for at in (first, last)]
        answers[prefix] = (listed.count("\n", first, last) + 1, _shared(*ends))
    return [answers[prefix.lower()] for prefix in prefixes]


def efficient_trie(words: list[str], prefixes: list[str]) -> Answers:
    root: list[Any] = [0, {}]
    for word in {word.lower() for word in words}:
        node = root
        node[0] += 1
        for letter in word:
            if letter not in node[1]:
                node[1][letter] = [0, {}]
            node = node[1][letter]
            node[0] += 1
    return [_complete(root, prefix.lower()) for prefix in prefixes]


def _complete(node: list[Any], prefix: str) -> tuple[int, str | None]:
    for letter in prefix:
        node = node[1].get(letter) or [0, {}]
    while len(node[1]) == 1:
        [(letter, child)] = node[1].items()
        if child[0] < node[0]:
            break
        node, prefix = child, prefix + letter
    return node[0], prefix if node[0] else None


def pacer_each_prefix_once(words: list[str], prefixes: list[str]) -> Answers:
    """The reference searches again for a repeated prefix, and its limit would let slices pass."""
    known = sorted({word.lower() for word in words})
    answers = {}
    for prefix in set(map(str.lower, prefixes)):
        first, stop = bisect_left(known, prefix), bisect_left(known, prefix + "\x80")
        completion = _shared(known[first], known[stop - 1]) if first < stop else None
        answers[prefix] = (stop - first, completion)
    return [answers[prefix.lower()] for prefix in prefixes]
