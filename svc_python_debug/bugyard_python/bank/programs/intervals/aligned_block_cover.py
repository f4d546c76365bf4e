"""Cover ranges of pages with the fewest aligned blocks.

A device has the pages 0 to `2**order - 1`. A block is `(start, size)`, where `size` is a power of
two no greater than `largest` (which is at least 1, but need not be a power of two) and `start` is
a multiple of `size`. `dirty` holds half-open `(start, end)` ranges, which may overlap, touch, be
empty or backwards (no pages), or reach outside the device (those pages are ignored). Return the
shortest list of disjoint blocks that covers exactly the dirty pages, as tuples ordered by `start`.
"""

from random import Random

from bugyard_python.authoring import Bug, Category, Program


def cover(pages: set[int], start: int, size: int, largest: int) -> list[tuple[int, int]]:
    inside = len(pages.intersection(range(start, start + size)))
    if inside == 0:
        return []
    if inside == size and size <= largest:
        return [(start, size)]
    half = size // 2
    return cover(pages, start, half, largest) + cover(pages, start + half, half, largest)


def aligned_block_cover(
    dirty: list[tuple[int, int]], order: int, largest: int
) -> list[tuple[int, int]]:
    pages: set[int] = set()
    for start, end in dirty:
        pages.update(range(start, end))
    return cover(pages, 0, 2**order, largest)


def make_input(rng: Random) -> tuple[object, ...]:
    order = rng.choice([0, 2, 3, 3, 4, 4, 5])
    starts = [rng.randint(-2, 2**order - 1) for _ in range(rng.randint(1, 4))]
    return (
        [(start, start + rng.randint(-1, 11)) for start in starts],
        order,
        rng.choice([1, 2, 3, 4, 4, 7, 8, 32]),
    )


PROGRAM = Program(
    entry=aligned_block_cover,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(
            Category.RECURSION,
            "cover(pages, start + half, half, largest)",
            "cover(pages, half, half, largest)",
        ),
        Bug(
            Category.RECURSION,
            "cover(pages, start, half, largest) +",
            "cover(pages, start, half, size) +",
        ),
        Bug(
            Category.WRONG_VARIABLE,
            "pages.update(range(start, end))",
            "pages = set(range(start, end))",
        ),
    ],
)
