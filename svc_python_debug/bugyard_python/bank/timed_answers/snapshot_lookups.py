"""Right answers to `snapshot_lookups`."""

from collections import defaultdict
from itertools import accumulate
from typing import Any

Commits = list[list[tuple[Any, Any]]]
Reads = list[tuple[Any, int]]


def _clamped(version: int, latest: int) -> int:
    return min(version, latest) if version >= 0 else max(latest + 1 + version, 0)


def quadratic_index(commits: Commits, reads: Reads) -> list[Any]:
    writes = [write for commit in commits for write in commit][::-1]
    keys, made = [key for key, _ in writes], [0, *accumulate(map(len, commits))]
    values = []
    for key, version in reads:
        try:
            values.append(
                writes[keys.index(key, len(keys) - made[_clamped(version, len(commits))])][1]
            )
        except ValueError:
            values.append(None)
    return values


def quadratic_filter(commits: Commits, reads: Reads) -> list[Any]:
    histories: dict[Any, dict[int, Any]] = defaultdict(dict)
    for version, commit in enumerate(commits, 1):
        for key, value in commit:
            histories[key][version] = value
    return [
        histories[key].get(
            next(filter(_clamped(version, len(commits)).__ge__, reversed(histories[key])), 0)
        )
        for key, version in reads
    ]


def efficient_replay(commits: Commits, reads: Reads) -> list[Any]:
    asked = defaultdict(list)
    for number, (key, version) in enumerate(reads):
        asked[_clamped(version, len(commits))].append((number, key))
    store: dict[Any, Any] = {}
    values = [None] * len(reads)
    for version, commit in enumerate(commits, 1):
        store.update(commit)
        for number, key in asked[version]:
            values[number] = store.get(key)
    return values
