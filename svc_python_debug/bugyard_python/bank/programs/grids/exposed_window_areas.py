"""Measure how much of each window on a desktop can be seen.

`windows` lists `(x, y, width, height)` rectangles of whole pixels from back to front, so each
hides those before it. One whose width or height is 0 or less has no pixels. The screen covers
`screen_width` by `screen_height` pixels from (0, 0), and windows may lie partly or wholly outside
it. Return the number of visible pixels of each window, in the same order.
"""

from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program

Edges = tuple[int, int, int, int]


def intersect(first: Edges, second: Edges) -> Edges | None:
    left, top = max(first[0], second[0]), max(first[1], second[1])
    right, bottom = min(first[2], second[2]), min(first[3], second[3])
    if left >= right or top >= bottom:
        return None
    return left, top, right, bottom


def uncovered(region: Edges | None, covers: list[Edges]) -> int:
    if region is None:
        return 0
    area = (region[2] - region[0]) * (region[3] - region[1])
    for index, cover in enumerate(covers):
        area -= uncovered(intersect(region, cover), covers[index + 1 :])
    return area


def exposed_window_areas(windows: list[Edges], screen_width: int, screen_height: int) -> list[int]:
    screen = (0, 0, screen_width, screen_height)
    frames = [(x, y, x + width, y + height) for x, y, width, height in windows]
    return [
        uncovered(intersect(frame, screen), frames[index + 1 :])
        for index, frame in enumerate(frames)
    ]


def make_input(rng: Random) -> tuple[Any, ...]:
    windows = [
        (
            rng.randint(-2, 5),
            rng.randint(-2, 5),
            rng.choice([-1, 0, 2, 3, 4, 4, 5, 5, 6, 7]),
            rng.randint(0, 7),
        )
        for _ in range(rng.choice([0, 1, 3, 4, 4, 5, 5, 6, 6, 7]))
    ]
    return windows, rng.randint(4, 9), rng.randint(4, 8)


PROGRAM = Program(
    entry=exposed_window_areas,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(Category.RECURSION, "covers[index + 1 :])", "covers[index + 2 :])"),
        Bug(
            Category.MISSING_EDGE_CASE,
            "if left >= right or top >= bottom:",
            "if (right - left) * (bottom - top) <= 0:",
        ),
        Bug(Category.WRONG_VARIABLE, "frames[index + 1 :]", "windows[index + 1 :]"),
    ],
)
