"""Describe a number of seconds with at most `parts` neighbouring units.

The units are `d` (86400 s), `h`, `m` and `s`. The leading unit is the largest one that is no
longer than the absolute duration. The finest unit lies `parts - 1` places below it, or is `s` if
there are not that many. Round the absolute duration to a multiple of the finest unit, halves up.
Then write the rounded value from days down to seconds, leaving out units whose count is 0, in the
form `2d 5m`. A negative duration has `-` in front, and zero is `0s`. `parts` is at least 1.
"""

from random import Random

from bugyard_python.authoring import Bug, Category, Program

UNITS = [("d", 86400), ("h", 3600), ("m", 60), ("s", 1)]


def finest_size(length: int, parts: int) -> int:
    sizes = [size for _, size in UNITS if size <= length]
    return sizes[min(parts, len(sizes)) - 1]


def rounded_elapsed(seconds: int, parts: int) -> str:
    if seconds == 0:
        return "0s"
    length = abs(seconds)
    step = finest_size(length, parts)
    left = (length + step // 2) // step * step
    words = []
    for label, size in UNITS:
        count, left = divmod(left, size)
        if count > 0:
            words.append(str(count) + label)
    sign = "-" if seconds < 0 else ""
    return sign + " ".join(words)


def make_input(rng: Random) -> tuple[object, ...]:
    seconds = (
        rng.choice([0, 0, 0, 1, 2, 9]) * 86400
        + rng.choice([0, 0, 0, 1, 12, 23]) * 3600
        + rng.choice([0, 0, 1, 2, 29, 30, 59]) * 60
        + rng.choice([0, 0, 1, 29, 30, 30, 59])
    )
    if rng.random() < 0.2:
        return rng.choice([60, 3600, -60, 86400]) * (2 * rng.randint(1, 22) + 1) // 2, 1
    if rng.random() < 0.1:
        seconds = rng.choice([0, 0, 1, 60, 3600, 86400])
    return seconds * rng.choice([1, 1, -1]), rng.choice([1, 1, 2, 2, 3, 4, 5])


PROGRAM = Program(
    entry=rounded_elapsed,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(
            Category.TYPE_ERROR,
            "(length + step // 2) // step * step",
            "round(length / step) * step",
        ),
        Bug(Category.MISSING_EDGE_CASE, "min(parts, len(sizes)) - 1", "parts - 1"),
        Bug(Category.WRONG_VARIABLE, "finest_size(length, parts)", "finest_size(seconds, parts)"),
    ],
)
