"""Right answers to `rank_within_groups`."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable

Rows = list[tuple[str, int | None]]
Ranks = list[tuple[int, int] | None]


def _ranks(rows: Rows, lower_than: Callable[[list[int], int], int]) -> Ranks:
    groups = defaultdict(list)
    for group, score in rows:
        if score is not None:
            groups[group.lower()].append(score)
    ranks: dict[tuple[str, int | None], tuple[int, int]] = {}
    for group, scores in groups.items():
        scores.sort()
        for score, tied in Counter(scores).items():
            lower, others = lower_than(scores, score), len(scores) - 1
            ranks[group, score] = (
                others + 2 - lower - tied,
                100 * lower // others if others else 100,
            )
    return [ranks.get((group.lower(), score)) for group, score in rows]


def quadratic_index(rows: Rows) -> Ranks:
    return _ranks(rows, list.index)


def efficient_bisect(rows: Rows) -> Ranks:
    return _ranks(rows, bisect_left)
