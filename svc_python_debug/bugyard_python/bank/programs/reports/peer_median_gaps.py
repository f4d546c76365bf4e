"""Compare each salary with the median of the other salaries in its team.

`staff` holds `(team, salary)` pairs; a salary of None is undisclosed and counts for nothing. A
person's peers are the other entries of the same team with a disclosed salary, equal ones included.
The median of an even number of salaries is the mean of the middle two, rounded down. Return, for
each entry in order, its salary minus its peers' median, or None if its own salary is undisclosed
or it has fewer than `min_peers` (1 or more) peers.
"""

from bisect import bisect_left
from random import Random

from bugyard_python.authoring import Bug, Category, Program, Slow


def median_without(ordered: list[int], position: int) -> int:
    count = len(ordered) - 1
    total = 0
    for middle in ((count - 1) // 2, count // 2):
        total += ordered[middle] if middle < position else ordered[middle + 1]
    return total // 2


def peer_median_gaps(staff: list[tuple[str, int | None]], min_peers: int) -> list[int | None]:
    teams: dict[str, list[int]] = {}
    for team, salary in staff:
        if salary is not None:
            teams.setdefault(team, []).append(salary)
    for salaries in teams.values():
        salaries.sort()
    gaps: list[int | None] = []
    for team, salary in staff:
        if salary is None or len(teams[team]) <= min_peers:
            gaps.append(None)
        else:
            position = bisect_left(teams[team], salary)
            gaps.append(salary - median_without(teams[team], position))
    return gaps


def gather_peers_each_time(staff: list[tuple[str, int | None]], min_peers: int) -> list[int | None]:
    gaps: list[int | None] = []
    for index, (team, salary) in enumerate(staff):
        peers = []
        for other, (group, pay) in enumerate(staff):
            if other != index and group == team and pay is not None:
                peers.append(pay)
        peers.sort()
        if salary is None or len(peers) < min_peers:
            gaps.append(None)
        else:
            gaps.append(salary - (peers[(len(peers) - 1) // 2] + peers[len(peers) // 2]) // 2)
    return gaps


def make_input(rng: Random) -> tuple[object, ...]:
    staff = [
        (
            rng.choice(["ops", "ops", "ops", "web"]),
            rng.choice([None, 0, 30, 30, *rng.sample(range(20, 60), 4)]),
        )
        for _ in range(rng.choice([0, 2, 3, 4, 5, 6, 7, 8, 9, 10]))
    ]
    return staff, rng.choice([1, 1, 2, 3])


def make_large_input(rng: Random) -> tuple[object, ...]:
    teams = rng.choices(["ops", "web"], [19, 1], k=34_000)
    return [(team, rng.randrange(20_000, 400_000)) for team in teams], 3


PROGRAM = Program(
    entry=peer_median_gaps,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(Category.TYPE_ERROR, "if salary is not None:", "if salary:"),
        Bug(Category.WRONG_RETURN, "return total // 2", "return (total + 1) // 2"),
        Bug(Category.WRONG_VARIABLE, "salaries.sort()", "salaries.reverse()"),
    ],
    slow=Slow(gather_peers_each_time, make_large_input),
)
