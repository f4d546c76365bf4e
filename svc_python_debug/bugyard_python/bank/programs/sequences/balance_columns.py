"""Flow blocks of text into newspaper columns of the least possible height.

`heights` lists the positive heights of blocks, which stay whole and in order. Neighbouring blocks
in a column are `gap` apart, with no gap above the first or below the last. Find the least column
height for which at most `columns` columns are enough, and fill each column in turn with as many
blocks as fit in it. Return `(height, counts)`, with the number of blocks in each column used; no
blocks give `(0, [])`. Raises ValueError if `columns` is less than 1, even with no blocks.
"""

from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program


def flow(heights: list[int], gap: int, limit: int) -> list[int]:
    counts = [1]
    used = heights[0]
    for height in heights[1:]:
        if used + gap + height <= limit:
            used += gap + height
            counts[-1] += 1
        else:
            used = height
            counts.append(1)
    return counts


def least_limit(heights: list[int], gap: int, columns: int, low: int, high: int) -> int:
    if low >= high:
        return low
    middle = (low + high) // 2
    if len(flow(heights, gap, middle)) <= columns:
        return least_limit(heights, gap, columns, low, middle)
    return least_limit(heights, gap, columns, middle + 1, high)


def balance_columns(heights: list[int], gap: int, columns: int) -> tuple[int, list[int]]:
    if columns < 1:
        raise ValueError("at least one column is needed")
    if not heights:
        return 0, []
    tallest = sum(heights) + gap * (len(heights) - 1)
    limit = least_limit(heights, gap, columns, max(heights), tallest)
    return limit, flow(heights, gap, limit)


def make_input(rng: Random) -> tuple[Any, ...]:
    return (
        [rng.randint(1, 9) for _ in range(rng.randint(0, 10))],
        rng.randint(0, 3),
        rng.choice([0, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 5]),
    )


PROGRAM = Program(
    entry=balance_columns,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(Category.RECURSION, "columns, low, middle)", "columns, low, middle - 1)"),
        Bug(Category.WRONG_VARIABLE, "max(heights), tallest", "min(heights), tallest"),
        Bug(Category.MISSING_EDGE_CASE, "sum(heights) + gap * (len(heights) - 1)", "sum(heights)"),
    ],
)
