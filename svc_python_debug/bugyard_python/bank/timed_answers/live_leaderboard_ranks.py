"""Right answers to `live_leaderboard_ranks`."""

from bisect import bisect_left, bisect_right, insort
from collections.abc import Callable
from typing import Any

Posts = list[tuple[Any, int]]
Ranks = list[tuple[int, int]]


def _ranks(posts: Posts, low_wins: bool, add: Callable[[list[int], int], object]) -> Ranks:
    bests: dict[Any, int] = {}
    board: list[int] = []
    ranks = []
    for player, posted in posts:
        score = posted if low_wins else -posted
        if player not in bests or score < bests[player]:
            if player in bests:
                del board[bisect_left(board, bests[player])]
            bests[player] = score
            add(board, score)
        better = bisect_left(board, bests[player])
        ranks.append((better + 1, bisect_right(board, bests[player]) - better - 1))
    return ranks


def quadratic_sort(posts: Posts, low_wins: bool) -> Ranks:
    def add(board: list[int], score: int) -> None:
        board.append(score)
        board.sort()

    return _ranks(posts, low_wins, add)


def tolerated_insort(posts: Posts, low_wins: bool) -> Ranks:
    return _ranks(posts, low_wins, insort)


def efficient_fenwick(posts: Posts, low_wins: bool) -> Ranks:
    scores = sorted({score for _, score in posts}, reverse=not low_wins)
    places, tree = {score: place for place, score in enumerate(scores, 1)}, [0] * (len(scores) + 1)

    def add(node: int, step: int) -> None:
        while node < len(tree):
            tree[node] += step
            node += node & -node

    def up_to(node: int) -> int:
        return node and tree[node] + up_to(node & node - 1)

    bests: dict[Any, int] = {}
    ranks = []
    for player, score in posts:
        if places[score] < (before := bests.get(player, len(tree))):
            add(before, -1)
            add(places[score], 1)
            bests[player] = places[score]
        better = up_to(bests[player] - 1)
        ranks.append((better + 1, up_to(bests[player]) - better - 1))
    return ranks
