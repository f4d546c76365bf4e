"""Replay requests on a buddy allocator that manages `2 ** order` pages.

Memory starts as one free block. `("get", pages)` needs a block of the smallest power of two that
is at least `pages` (1 or more). It takes the smallest free block that is large enough, the lowest
offset on a tie, and halves it until it is the right size, keeping the lower half each time and
leaving the upper half free. `("put", offset)` frees the block allocated at that offset, or does
nothing if there is none. A freed block merges with the other half it was split from whenever that
half is one whole free block, again and again.

Return `(offsets, free)`: the offset, or None if there was no room, for each get, and the final
free blocks as `(offset, pages)`, sorted.
"""

from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program


class Buddies:
    def __init__(self, total: int) -> None:
        self.total = total
        self.free = {(0, total)}

    def take(self, size: int) -> int | None:
        if size > self.total:
            return None
        offsets = [offset for offset, pages in self.free if pages == size]
        if offsets:
            self.free.remove((min(offsets), size))
            return min(offsets)
        parent = self.take(size * 2)
        if parent is not None:
            self.free.add((parent + size, size))
        return parent

    def give(self, offset: int, size: int) -> None:
        buddy = offset ^ size
        if (buddy, size) in self.free:
            self.free.remove((buddy, size))
            self.give(min(offset, buddy), size * 2)
        else:
            self.free.add((offset, size))


def buddy_block_offsets(
    order: int, operations: list[tuple[str, int]]
) -> tuple[list[int | None], list[tuple[int, int]]]:
    memory = Buddies(2**order)
    sizes = {}
    offsets = []
    for action, number in operations:
        if action == "get":
            size = 1 << (number - 1).bit_length()
            offset = memory.take(size)
            offsets.append(offset)
            if offset is not None:
                sizes[offset] = size
        elif number in sizes:
            memory.give(number, sizes.pop(number))
    return offsets, sorted(memory.free)


def make_input(rng: Random) -> tuple[Any, ...]:
    operations = [
        ("get", rng.choice([1, 1, 2, 2, 3, 4, 5]))
        if rng.random() < 0.9 - at / 12
        else ("put", rng.choice([0, 0, 1, 2, 2, 4, 4, 4, 6, 8]))
        for at in range(rng.randint(6, 15))
    ]
    return rng.choice([2, 3, 3, 4]), operations


PROGRAM = Program(
    entry=buddy_block_offsets,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(
            Category.RECURSION,
            "self.give(min(offset, buddy), size * 2)",
            "self.free.add((min(offset, buddy), size * 2))",
        ),
        Bug(Category.TYPE_ERROR, "if parent is not None:", "if parent:"),
        Bug(Category.WRONG_VARIABLE, "sizes.pop(number)", "sizes[number]"),
        Bug(Category.MISSING_EDGE_CASE, "offset ^ size", "offset + size"),
    ],
)
