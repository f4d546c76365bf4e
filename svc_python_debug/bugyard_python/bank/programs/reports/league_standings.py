"""Rank the teams of a league, with head-to-head tie-breaks.

A result is `(home, away, score)` with two different teams and a score such as `2-1`, home goals
first, or None for a match not yet played. Every team named takes part. A win earns 3 points and a
draw 1.

To order a group of teams (at first, all of them), count points only in the matches between members
of the group. If that separates any of them, they are ordered by those points, most first, and each
subgroup that is still level is ordered again by this same rule. If it separates none, they are
ordered by goal difference over all matches, then goals scored in all matches, both highest first,
then by name. Return `(team, points)` tuples from first to last, with the points from all matches.
"""

from itertools import pairwise
from random import Random

from bugyard_python.authoring import Bug, Category, Program

Match = tuple[str, str, int, int]


def played_matches(results: list[tuple[str, str, str | None]]) -> list[Match]:
    matches = []
    for home, away, score in results:
        if score is not None:
            scored, conceded = (int(goals) for goals in score.split("-"))
            matches.append((home, away, scored, conceded))
            matches.append((away, home, conceded, scored))
    return matches


def points_within(group: list[str], matches: list[Match]) -> dict[str, int]:
    points = dict.fromkeys(group, 0)
    for team, rival, scored, conceded in matches:
        if team not in points or rival not in points:
            continue
        if scored > conceded:
            points[team] += 3
        elif scored == conceded:
            points[team] += 1
    return points


def goal_record(name: str, matches: list[Match]) -> tuple[int, int, str]:
    goals_for = goals_against = 0
    for team, _, scored, conceded in matches:
        if team == name:
            goals_for += scored
            goals_against += conceded
    return goals_against - goals_for, -goals_for, name


def order_group(group: list[str], matches: list[Match]) -> list[str]:
    points = points_within(group, matches)
    levels = sorted(set(points.values()), reverse=True)
    if len(levels) <= 1:
        return sorted(group, key=lambda team: goal_record(team, matches))
    ordered = []
    for level in levels:
        tied = [team for team in group if points[team] == level]
        ordered.extend(order_group(tied, matches))
    return ordered


def league_standings(results: list[tuple[str, str, str | None]]) -> list[tuple[str, int]]:
    teams = sorted({team for result in results for team in result[:2]})
    matches = played_matches(results)
    points = points_within(teams, matches)
    return [(team, points[team]) for team in order_group(teams, matches)]


def make_input(rng: Random) -> tuple[object, ...]:
    teams = rng.sample("ABCDE", rng.randint(3, 5))
    scores = ["1-0", "1-0", "2-1", "3-0", "10-2", "0-1", "0-0", "2-2", None]
    pairs = list(pairwise(teams)) if rng.random() < 0.6 else []
    for _ in range(rng.randint(0, 3 if pairs else 7)):
        home, away = rng.sample(teams, 2)
        pairs.append((home, away))
    return ([(home, away, rng.choice(scores)) for home, away in pairs],)


PROGRAM = Program(
    entry=league_standings,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(
            Category.RECURSION,
            "order_group(tied, matches))",
            "sorted(tied, key=lambda team: goal_record(team, matches)))",
        ),
        Bug(
            Category.TYPE_ERROR,
            '(int(goals) for goals in score.split("-"))',
            "int(score[0]), int(score[-1])",
        ),
        Bug(
            Category.WRONG_RETURN,
            "return goals_against - goals_for, -goals_for, name",
            "return -goals_for, goals_against - goals_for, name",
        ),
    ],
)
