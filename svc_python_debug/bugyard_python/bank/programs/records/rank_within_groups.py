"""Rank each row within its group.

A row is `(group, score)`, and groups are compared in lower case. For each row, in the given
order, return `(rank, percentile)`. The rank is 1 plus the number of rows in its group with a
higher score. The percentile is 100 times the number with a lower score, divided by the number
of other scored rows in the group, rounded down; it is 100 if there is no other. A row whose
score is None gives None, and counts for nothing.
"""

from bisect import bisect_left, bisect_right
from random import Random

from bugyard_python.authoring import Bug, Category, Program, Slow

Row = tuple[str, int | None]


def percentile(lower: int, size: int) -> int:
    if size == 1:
        return 100
    return 100 * lower // (size - 1)


def rank_within_groups(rows: list[Row]) -> list[tuple[int, int] | None]:
    scores: dict[str, list[int]] = {}
    for group, score in rows:
        if score is not None:
            scores.setdefault(group.lower(), []).append(score)
    for members in scores.values():
        members.sort()
    ranks: list[tuple[int, int] | None] = []
    for group, score in rows:
        if score is None:
            ranks.append(None)
            continue
        peers = scores[group.lower()]
        higher = len(peers) - bisect_right(peers, score)
        ranks.append((higher + 1, percentile(bisect_left(peers, score), len(peers))))
    return ranks


def rank_by_counting(rows: list[Row]) -> list[tuple[int, int] | None]:
    ranks: list[tuple[int, int] | None] = []
    for group, score in rows:
        if score is None:
            ranks.append(None)
            continue
        peers = [
            value for name, value in rows if value is not None and name.lower() == group.lower()
        ]
        higher = sum(1 for value in peers if value > score)
        lower = sum(1 for value in peers if value < score)
        ranks.append((higher + 1, percentile(lower, len(peers))))
    return ranks


def make_input(rng: Random) -> tuple[list[Row]]:
    groups = rng.choices(["eu", "eu", "EU", "us", "Us"], k=rng.randint(1, 10))
    return ([(group, rng.choice([None, -2, 0, 3, 3, 7, 10])) for group in groups],)


def make_large_input(rng: Random) -> tuple[list[Row]]:
    groups = rng.choices(["eu", "EU", "us"], [9, 9, 1], k=18_000)
    return ([(group, rng.randrange(100_000)) for group in groups],)


PROGRAM = Program(
    entry=rank_within_groups,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(Category.TYPE_ERROR, "100 * lower // (size - 1)", "round(100 * lower / (size - 1))"),
        Bug(Category.MISSING_EDGE_CASE, "    if size == 1:\n        return 100\n", ""),
        Bug(Category.MISSING_EDGE_CASE, "if score is None:", "if not score:"),
    ],
    slow=Slow(rank_by_counting, make_large_input),
)
