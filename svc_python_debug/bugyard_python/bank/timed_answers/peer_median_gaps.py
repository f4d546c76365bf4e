"""Right answers to `peer_median_gaps`."""

from bisect import bisect_left
from collections import defaultdict
from typing import Any

Staff = list[tuple[Any, int | None]]


def _teams(staff: Staff) -> dict[Any, list[int]]:
    teams = defaultdict(list)
    for team, salary in staff:
        if salary is not None:
            teams[team].append(salary)
    return {team: sorted(salaries) for team, salaries in teams.items()}


def quadratic_copy(staff: Staff, min_peers: int) -> list[int | None]:
    teams = _teams(staff)
    gaps: dict[tuple[Any, int | None], int] = {}
    for team, salary in set(staff):
        if salary is not None and len(teams[team]) > min_peers:
            peers = teams[team][:]
            del peers[bisect_left(peers, salary)]
            gaps[team, salary] = salary - (peers[len(peers) // 2] + peers[~(len(peers) // 2)]) // 2
    return [gaps.get(entry) for entry in staff]


def efficient_skipping(staff: Staff, min_peers: int) -> list[int | None]:
    teams = _teams(staff)
    gaps: list[int | None] = []
    for team, salary in staff:
        if salary is None or (peers := len(teams[team]) - 1) < min_peers:
            gaps.append(None)
            continue
        own = bisect_left(teams[team], salary)
        middle = [teams[team][at + (at >= own)] for at in ((peers - 1) // 2, peers // 2)]
        gaps.append(salary - sum(middle) // 2)
    return gaps
