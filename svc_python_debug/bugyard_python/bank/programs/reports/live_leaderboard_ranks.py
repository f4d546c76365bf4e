"""Report a player's rank after each score that they post.

`posts` holds `(player, score)` pairs in order. Only a player's best score counts: the lowest if
`low_wins`, else the highest. After each post, the poster's rank is one more than the number of
players whose best is strictly better than the poster's best. Return one `(rank, tied)` tuple per
post, where `tied` is the number of other players with the same best.
"""

from bisect import bisect_left, bisect_right, insort
from random import Random

from bugyard_python.authoring import Bug, Category, Program, Slow


def live_leaderboard_ranks(posts: list[tuple[str, int]], low_wins: bool) -> list[tuple[int, int]]:
    best: dict[str, int] = {}
    board: list[int] = []
    ranks = []
    for player, score in posts:
        key = score if low_wins else -score
        if player in best:
            board.pop(bisect_left(board, best[player]))
            key = min(key, best[player])
        best[player] = key
        insort(board, key)
        ahead = bisect_left(board, key)
        ranks.append((ahead + 1, bisect_right(board, key) - ahead - 1))
    return ranks


def count_better_players(posts: list[tuple[str, int]], low_wins: bool) -> list[tuple[int, int]]:
    best: dict[str, int] = {}
    ranks = []
    for player, score in posts:
        key = score if low_wins else -score
        best[player] = min(key, best.get(player, key))
        ahead = tied = 0
        for other in best:
            lead = best[player] - best[other]
            if other != player and lead > 0:
                ahead += 1
            if other != player and lead == 0:
                tied += 1
        ranks.append((ahead + 1, tied))
    return ranks


def make_input(rng: Random) -> tuple[object, ...]:
    return [
        (rng.choice(["al", "bo", "cy", "di"]), rng.randint(-1, 4))
        for _ in range(rng.randint(0, 10))
    ], rng.random() < 0.5


def make_large_input(rng: Random) -> tuple[object, ...]:
    # Players improve, and later ones are weaker, so the reference inserts near its board's end.
    players = [(at, max(0, at - rng.randrange(50))) for at in range(50_000)]
    return [(f"p{player}", 160_000 - 4 * player + at) for at, player in players], False


PROGRAM = Program(
    entry=live_leaderboard_ranks,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(Category.TYPE_ERROR, "if player in best:", "if best.get(player):"),
        Bug(Category.WRONG_VARIABLE, "best[player] = key", "best.setdefault(player, key)"),
        Bug(Category.MISSING_EDGE_CASE, "            key = min(key, best[player])\n", ""),
    ],
    slow=Slow(count_better_players, make_large_input),
)
