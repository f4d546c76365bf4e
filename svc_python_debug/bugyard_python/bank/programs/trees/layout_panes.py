"""Place the panes of a tiled window.

A node is a pane's unique name, or `(direction, parts)`, where `parts` is a non-empty list of
`(weight, node)` with positive integer weights. `"row"` lays its parts out left to right, dividing
its width; `"col"` lays them out top to bottom, dividing its height. Each part gets the whole of
the other dimension.

A one-cell border separates neighbouring parts. The room left after the borders (0 if that is
negative) is shared by weight, rounding down, and the cells left over go one each to the first
parts. Each part starts one cell after the previous one ends, even if that lies outside the parent.
The root fills `width` by `height` from (0, 0). Return a dict from name to `(x, y, width, height)`,
leaving out panes with no width or no height.
"""

from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program

Box = tuple[int, int, int, int]


def share(length: int, weights: list[int]) -> list[int]:
    room = max(0, length - (len(weights) - 1))
    sizes = [room * weight // sum(weights) for weight in weights]
    for index in range(room - sum(sizes)):
        sizes[index] += 1
    return sizes


def place(node: Any, box: Box) -> dict[str, Box]:
    x, y, width, height = box
    if isinstance(node, str):
        return {node: box} if width > 0 and height > 0 else {}
    direction, parts = node
    across = direction == "row"
    sizes = share(width if across else height, [weight for weight, _ in parts])
    panes = {}
    offset = 0
    for size, (_, child) in zip(sizes, parts, strict=True):
        inner = (x + offset, y, size, height) if across else (x, y + offset, width, size)
        panes.update(place(child, inner))
        offset += size + 1
    return panes


def layout_panes(root: Any, width: int, height: int) -> dict[str, Box]:
    return place(root, (0, 0, width, height))


def make_input(rng: Random) -> tuple[Any, ...]:
    names = list("abcdefghi")

    def node(depth: int) -> Any:
        if depth == 2 or rng.random() < 0.05 + depth / 2:
            return names.pop(0)
        return rng.choice(["row", "col"]), [
            (rng.randint(1, 3), node(depth + 1)) for _ in range(rng.choice([1, 2, 2, 3, 3]))
        ]

    return node(0), rng.choice([1, 2, 4, 7, 12, 20, 31]), rng.choice([0, 1, 3, 5, 8, 9, 14, 24])


PROGRAM = Program(
    entry=layout_panes,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(
            Category.TYPE_ERROR,
            "room * weight // sum(weights)",
            "round(room * weight / sum(weights))",
        ),
        Bug(Category.RECURSION, "panes.update(place(child, inner))", "panes = place(child, inner)"),
        Bug(
            Category.WRONG_VARIABLE,
            "room = max(0, length - (len(weights) - 1))",
            "room = max(0, length - (sum(weights) - 1))",
        ),
    ],
)
