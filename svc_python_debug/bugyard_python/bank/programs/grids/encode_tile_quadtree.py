"""Compress a tile map into a quadtree string.

`rows` holds equally long, non-empty strings of letters and dots, and may be empty, which gives
`""`. A region whose tiles are all the same is written as that one character. Any other is split
into top-left, top-right, bottom-left and bottom-right parts, the top and the left taking the extra
row or column of an odd size. It is written as `(`, the parts in that order, and `)`. Parts with no
tiles are left out. Return the string for the whole map.
"""

from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program


def encode_region(rows: list[str], top: int, left: int, height: int, width: int) -> str:
    if height == 0 or width == 0:
        return ""
    tiles = {tile for row in rows[top : top + height] for tile in row[left : left + width]}
    if len(tiles) == 1:
        return rows[top][left]
    upper = (height + 1) // 2
    near = (width + 1) // 2
    parts = [
        encode_region(rows, top, left, upper, near),
        encode_region(rows, top, left + near, upper, width - near),
        encode_region(rows, top + upper, left, height - upper, near),
        encode_region(rows, top + upper, left + near, height - upper, width - near),
    ]
    return "(" + "".join(parts) + ")"


def encode_tile_quadtree(rows: list[str]) -> str:
    if not rows:
        return ""
    return encode_region(rows, 0, 0, len(rows), len(rows[0]))


def make_input(rng: Random) -> tuple[Any, ...]:
    width = rng.randint(1, 6)
    palette = rng.choice(["...w", "..wg", "ggggg.", "wg"])
    return (
        [
            "".join(rng.choices(palette, k=width))
            for _ in range(rng.choice([0, 1, 2, 3, 3, 4, 4, 4, 5, 5, 5, 6]))
        ],
    )


PROGRAM = Program(
    entry=encode_tile_quadtree,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(
            Category.RECURSION,
            "encode_region(rows, top + upper, left, height - upper, near)",
            "encode_region(rows, top, left, height - upper, near)",
        ),
        Bug(Category.RECURSION, "left + near, upper, width - near", "near, upper, width - near"),
        Bug(
            Category.WRONG_RETURN, "return rows[top][left]", "return rows[top][left : left + width]"
        ),
    ],
)
