"""Merge the sorted runs of a log-structured store into output files.

`runs` goes from newest to oldest. Each run is a list of `(key, value)` sorted by its distinct
string keys, where a value of None is a deletion marker. For each key only the newest entry
survives. If `bottom` is true, surviving deletion markers are dropped as well. Return the surviving
entries in key order, cut into lists of `file_size` entries (1 or more), the last possibly shorter;
`[]` if nothing survives.
"""

from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program

Run = list[tuple[str, int | None]]


def merge_pair(newer: Run, older: Run) -> Run:
    merged = []
    position = 0
    for key, value in newer:
        while position < len(older) and older[position][0] <= key:
            if older[position][0] != key:
                merged.append(older[position])
            position += 1
        merged.append((key, value))
    return merged + older[position:]


def merge_all(runs: list[Run]) -> Run:
    if not runs:
        return []
    if len(runs) == 1:
        return runs[0]
    middle = len(runs) // 2
    return merge_pair(merge_all(runs[:middle]), merge_all(runs[middle:]))


def compact_sorted_runs(runs: list[Run], bottom: bool, file_size: int) -> list[Run]:
    entries = merge_all(runs)
    if bottom:
        entries = [entry for entry in entries if entry[1] is not None]
    return [entries[start : start + file_size] for start in range(0, len(entries), file_size)]


def make_input(rng: Random) -> tuple[Any, ...]:
    runs = [
        [
            (key, rng.choice([None, None, 0, 0, 1, 2, 3, 4]))
            for key in sorted(rng.sample("abcdef", rng.randint(0, 4)))
        ]
        for _ in range(rng.choice([0, 1, 2, 2, 3, 3, 3, 4, 4, 5]))
    ]
    return runs, rng.random() < 0.5, rng.randint(1, 4)


PROGRAM = Program(
    entry=compact_sorted_runs,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(Category.RECURSION, "merge_all(runs[middle:])", "runs[middle]"),
        Bug(Category.WRONG_RETURN, "return merged + older[position:]", "return merged"),
        Bug(Category.TYPE_ERROR, "if entry[1] is not None", "if entry[1]"),
    ],
)
