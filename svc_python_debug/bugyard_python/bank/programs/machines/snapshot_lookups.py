"""Answer reads against past versions of a key-value store.

`commits` is a list of transactions, each a list of `(key, value)` writes applied in order, where a
value of None deletes the key. Version 0 is the empty store and version n is the store after the
first n commits. Each read is `(key, version)`. A negative version counts from the end, -1 being
the latest; one that reaches before version 0 means version 0, and one past the latest means the
latest. Return each read's value, or None where the key does not exist.
"""

from bisect import bisect_right
from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program, Slow

Commit = list[tuple[int, int | None]]


def resolve_version(version: int, latest: int) -> int:
    if version < 0:
        return max(0, latest + 1 + version)
    return min(version, latest)


def snapshot_lookups(commits: list[Commit], reads: list[tuple[int, int]]) -> list[int | None]:
    versions: dict[int, list[int]] = {}
    values: dict[int, list[int | None]] = {}
    for number, writes in enumerate(commits, 1):
        for key, value in writes:
            versions.setdefault(key, []).append(number)
            values.setdefault(key, []).append(value)
    answers = []
    for key, version in reads:
        seen = bisect_right(versions.get(key, []), resolve_version(version, len(commits)))
        answers.append(values[key][seen - 1] if seen > 0 else None)
    return answers


def lookups_by_replaying(commits: list[Commit], reads: list[tuple[int, int]]) -> list[int | None]:
    answers = []
    for key, version in reads:
        found = None
        for number in range(resolve_version(version, len(commits))):
            for written, value in commits[number]:
                if written == key:
                    found = value
        answers.append(found)
    return answers


def make_input(rng: Random) -> tuple[Any, ...]:
    commits = [
        [(rng.randrange(3), rng.choice([None, *range(6)])) for _ in range(rng.randint(0, 3))]
        for _ in range(rng.randint(1, 6))
    ]
    return commits, [
        (rng.randrange(3), rng.randint(-len(commits) - 2, len(commits) + 1))
        for _ in range(rng.randint(3, 7))
    ]


def make_large_input(rng: Random) -> tuple[Any, ...]:
    # One key has a long history, and the others are rare.
    keys = [rng.choice([0, rng.randrange(50_000)]) for _ in range(40_000)]
    commits = [[(key, rng.randrange(999))] for key in keys[:22_000]]
    return commits, [(key, rng.randint(-9000, 22_000)) for key in keys[22_000:]]


PROGRAM = Program(
    entry=snapshot_lookups,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(Category.MISSING_EDGE_CASE, "if seen > 0 else", "if key in values else"),
        Bug(
            Category.TYPE_ERROR,
            "for key, value in writes:",
            "for key, value in dict(reversed(writes)).items():",
        ),
        Bug(Category.OFF_BY_ONE, "enumerate(commits, 1)", "enumerate(commits)"),
    ],
    slow=Slow(lookups_by_replaying, make_large_input),
)
