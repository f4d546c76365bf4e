"""Sort file `names` as a person expects, and drop the repeats.

A name is read as runs of digits and runs of other characters. Names compare run by run: digit
runs by value and before any other run, other runs in lower case as strings, and a name that
runs out first comes first. Names that compare equal are repeats, of which only the earliest in
the input is kept. Return a list of `(name, how many times it occurred, repeats included)` in
ascending order.
"""

import re
from random import Random

from bugyard_python.authoring import Bug, Category, Program

Key = list[tuple[int, int, str]]
Entry = tuple[Key, str, int]


def natural_key(name: str) -> Key:
    runs = re.findall(r"\d+|\D+", name)
    return [(0, int(run), "") if run.isdigit() else (1, 0, run.lower()) for run in runs]


def merge_counted(left: list[Entry], right: list[Entry]) -> list[Entry]:
    merged = []
    i = j = 0
    while i < len(left) and j < len(right):
        if left[i][0] == right[j][0]:
            merged.append((left[i][0], left[i][1], left[i][2] + right[j][2]))
            i += 1
            j += 1
        elif left[i][0] < right[j][0]:
            merged.append(left[i])
            i += 1
        else:
            merged.append(right[j])
            j += 1
    return merged + left[i:] + right[j:]


def sort_counted(names: list[str]) -> list[Entry]:
    if len(names) <= 1:
        return [(natural_key(name), name, 1) for name in names]
    middle = len(names) // 2
    return merge_counted(sort_counted(names[:middle]), sort_counted(names[middle:]))


def sort_natural_names(names: list[str]) -> list[tuple[str, int]]:
    return [(name, count) for _, name, count in sort_counted(names)]


def make_input(rng: Random) -> tuple[list[str]]:
    stems = rng.choice([["img", "IMG"], ["v", "V", ""], ["a", "B", "a-"]])
    return (
        [
            rng.choice(stems) + rng.choice(["", "2", "02", "2", "10", "9", "2b", "1.10", "1.9"])
            for _ in range(rng.randint(0, 9))
        ],
    )


PROGRAM = Program(
    entry=sort_natural_names,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(
            Category.RECURSION,
            "sort_counted(names[:middle]), sort_counted(names[middle:])",
            "sort_counted(names[middle:]), sort_counted(names[:middle])",
        ),
        Bug(Category.TYPE_ERROR, '(0, int(run), "")', "(0, 0, run)"),
        Bug(Category.WRONG_RETURN, "merged + left[i:] + right[j:]", "merged + right[j:]"),
    ],
)
