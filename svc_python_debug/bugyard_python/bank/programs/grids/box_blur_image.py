"""Blur a greyscale image.

`image` is a list of equally long rows of integers from 0 to 255, and may have no rows. Each output
pixel is the mean of the pixels at most `radius` rows and at most `radius` columns away, itself
included, counting only those inside the image, rounded to the nearest integer with halves going
up. `radius` is 0 or more. Return the new image.
"""

from itertools import accumulate
from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program, Slow


def summed_areas(image: list[list[int]]) -> list[list[int]]:
    table = [[0] * (len(image[0]) + 1)]
    for row in image:
        running = accumulate(row, initial=0)
        table.append([above + left for above, left in zip(table[-1], running, strict=True)])
    return table


def box_blur_image(image: list[list[int]], radius: int) -> list[list[int]]:
    if not image:
        return []
    table = summed_areas(image)
    blurred = []
    for y, row in enumerate(image):
        top, bottom = max(0, y - radius), min(len(image), y + radius + 1)
        line = []
        for x in range(len(row)):
            left, right = max(0, x - radius), min(len(row), x + radius + 1)
            total = (
                table[bottom][right] - table[bottom][left] - table[top][right] + table[top][left]
            )
            count = (bottom - top) * (right - left)
            line.append((total + count // 2) // count)
        blurred.append(line)
    return blurred


def blur_by_visiting(image: list[list[int]], radius: int) -> list[list[int]]:
    blurred = []
    for y, row in enumerate(image):
        line = []
        for x in range(len(row)):
            near = [
                value
                for other_y, other_row in enumerate(image)
                for other_x, value in enumerate(other_row)
                if abs(other_y - y) <= radius and abs(other_x - x) <= radius
            ]
            line.append((sum(near) + len(near) // 2) // len(near))
        blurred.append(line)
    return blurred


def make_input(rng: Random) -> tuple[Any, ...]:
    width = rng.randint(1, 5)
    return [
        [rng.choice([0, 255, rng.randrange(256), rng.randrange(9)]) for _ in range(width)]
        for _ in range(rng.choice([0, 1, 2, 3, 3, 4, 4, 5]))
    ], rng.choice([0, 1, 1, 1, 2, 4])


def make_large_input(rng: Random) -> tuple[Any, ...]:
    # In a square image, a window's side is too short for summing it to be slow.
    return [[rng.randrange(128) + x // 100 + y for x in range(9000)] for y in range(3)], 4500


PROGRAM = Program(
    entry=box_blur_image,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(Category.TYPE_ERROR, "(total + count // 2) // count", "round(total / count)"),
        Bug(
            Category.WRONG_VARIABLE,
            "min(len(row), x + radius + 1)",
            "min(len(image), len(row), x + radius + 1)",
        ),
        Bug(Category.MISSING_EDGE_CASE, "(bottom - top) * (right - left)", "(2 * radius + 1) ** 2"),
    ],
    slow=Slow(blur_by_visiting, make_large_input),
)
