"""Thin out a recorded track of integer `(x, y)` points.

A point equal to the one just before it is dropped first. The first and last points are kept.
Between two kept points, find the one farthest from the infinite line through them (or from the
point itself, if the two coincide), the earliest on a tie. If its distance is strictly more than
`tolerance`, an integer of 0 or more, it is kept and both sides are treated the same way; otherwise
all the points between are dropped. Distances are compared exactly. Return the kept points in
order.
"""

from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program

Point = tuple[int, int]


def squared_offset(point: Point, start: Point, end: Point) -> tuple[int, int]:
    x, y = point[0] - start[0], point[1] - start[1]
    if start == end:
        return x * x + y * y, 1
    run, rise = end[0] - start[0], end[1] - start[1]
    cross = x * rise - y * run
    return cross * cross, run * run + rise * rise


def thin(points: list[Point], tolerance: int) -> list[Point]:
    if len(points) <= 2:
        return points
    offsets = [squared_offset(point, points[0], points[-1]) for point in points[1:-1]]
    worst, scale = max(offsets)
    if worst <= tolerance * tolerance * scale:
        return [points[0], points[-1]]
    split = offsets.index((worst, scale)) + 1
    return thin(points[: split + 1], tolerance)[:-1] + thin(points[split:], tolerance)


def simplify_track(points: list[Point], tolerance: int) -> list[Point]:
    moving: list[Point] = []
    for point in points:
        if not moving or point != moving[-1]:
            moving.append(point)
    return thin(moving, tolerance)


def make_input(rng: Random) -> tuple[Any, ...]:
    points = [(rng.randint(-1, 4), rng.randint(0, 4)) for _ in range(rng.randint(0, 9))]
    if points and rng.random() < 0.4:
        points.append(rng.choice([points[0], points[-1]]))
    return points, rng.choice([0, 1, 1, 2, 2, 3])


PROGRAM = Program(
    entry=simplify_track,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(
            Category.RECURSION,
            "thin(points[: split + 1], tolerance)[:-1]",
            "thin(points[:split], tolerance)",
        ),
        Bug(
            Category.MISSING_EDGE_CASE,
            "    if start == end:\n        return x * x + y * y, 1\n",
            "",
        ),
        Bug(
            Category.WRONG_VARIABLE,
            "if not moving or point != moving[-1]:",
            "if point not in moving:",
        ),
    ],
)
