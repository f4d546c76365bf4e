"""Right answers to `find_repeated_passages`."""

from collections import defaultdict
from collections.abc import Iterable

Runs = list[tuple[int, int]]


def _runs(starts: Iterable[int], size: int) -> Runs:
    runs: Runs = []
    for start in starts:
        first = runs.pop()[0] if runs and runs[-1][1] >= start else start
        runs.append((first, start + size))
    return runs


def quadratic_search_text(words: list[str], size: int) -> Runs:
    letters: dict[str, str] = {}
    text = "".join(letters.setdefault(word.lower(), chr(len(letters))) for word in words)
    starts = range(len(text) - size + 1)
    return _runs((at for at in starts if text.find(text[at : at + size], 0, at) >= 0), size)


def quadratic_index(words: list[str], size: int) -> Runs:
    lowered = [word.lower() for word in words]
    windows = [" ".join(lowered[at : at + size]) for at in range(len(words) - size + 1)]
    return _runs(
        (at for at, window in enumerate(windows) if windows.index(window) + size <= at), size
    )


def efficient_windows(words: list[str], size: int) -> Runs:
    places = defaultdict(list)
    for at in range(len(words) - size + 1):
        places[tuple(word.lower() for word in words[at : at + size])].append(at)
    return _runs(
        sorted(at for found in places.values() for at in found if found[0] + size <= at), size
    )
