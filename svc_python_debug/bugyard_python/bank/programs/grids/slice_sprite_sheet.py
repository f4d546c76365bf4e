"""Find the sprites on a sheet of pixels.

`rows` holds equally long strings, and may be empty. A `.` is transparent and any other character
is opaque. Opaque pixels that touch by a side or a corner belong to one sprite. Sprites of fewer
than `min_pixels` pixels are specks and are ignored. Return each sprite's bounding box as `(x, y,
width, height)`, where x counts columns and y rows from 0, in any order.
"""

from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program


def flood(opaque: set[tuple[int, int]], x: int, y: int) -> list[tuple[int, int]]:
    if (x, y) not in opaque:
        return []
    opaque.remove((x, y))
    pixels = [(x, y)]
    for across in (-1, 0, 1):
        for down in (-1, 0, 1):
            pixels += flood(opaque, x + across, y + down)
    return pixels


def bounding_box(pixels: list[tuple[int, int]]) -> tuple[int, int, int, int]:
    xs = [x for x, _ in pixels]
    ys = [y for _, y in pixels]
    return min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1


def slice_sprite_sheet(rows: list[str], min_pixels: int) -> list[tuple[int, int, int, int]]:
    opaque = {(x, y) for y, row in enumerate(rows) for x, pixel in enumerate(row) if pixel != "."}
    boxes = []
    for x, y in sorted(opaque):
        pixels = flood(opaque, x, y)
        if pixels and len(pixels) >= min_pixels:
            boxes.append(bounding_box(pixels))
    return boxes


def make_input(rng: Random) -> tuple[Any, ...]:
    width = rng.randint(2, 8)
    return [
        "".join(rng.choices("....#o", k=width))
        for _ in range(rng.choice([0, 1, 2, 3, 3, 4, 4, 4, 5, 5, 5, 6]))
    ], rng.randint(0, 3)


PROGRAM = Program(
    entry=slice_sprite_sheet,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(Category.RECURSION, "for down in (-1, 0, 1):", "for down in (0, 1):"),
        Bug(Category.MISSING_EDGE_CASE, "if pixels and len(pixels)", "if len(pixels)"),
        Bug(Category.WRONG_RETURN, "return min(xs), min(ys),", "return xs[0], ys[0],"),
    ],
)
