"""Replay requests on a first-fit memory arena with addresses 0 to `size - 1`.

An operation is `(name, length)`. A length of 0 frees the block called `name`, if there is one. A
positive length allocates: the block goes at the lowest address that is a multiple of `align` and
has `length` free cells in a row. Cells skipped for alignment stay free. If `name` already has a
block, that block counts as free for the search and is replaced; if no place is found, it stays
where it was.

Return `(addresses, holes)`: the address, or None for no place, of each allocation in order, and
the final maximal free runs as `(start, length)` in address order.
"""

from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program


class Arena:
    def __init__(self, size: int, align: int) -> None:
        self.align = align
        self.holes = [(0, size)]
        self.blocks: dict[str, tuple[int, int]] = {}

    def free(self, name: str) -> None:
        if name not in self.blocks:
            return
        merged: list[tuple[int, int]] = []
        for start, end in sorted([*self.holes, self.blocks.pop(name)]):
            if merged and merged[-1][1] == start:
                merged[-1] = (merged[-1][0], end)
            else:
                merged.append((start, end))
        self.holes = merged

    def carve(self, name: str, length: int) -> int | None:
        for index, (start, end) in enumerate(self.holes):
            address = (start + self.align - 1) // self.align * self.align
            if address + length <= end:
                pieces = [(start, address), (address + length, end)]
                self.holes[index : index + 1] = [(low, high) for low, high in pieces if low < high]
                self.blocks[name] = (address, address + length)
                return address
        return None

    def allocate(self, name: str, length: int) -> int | None:
        before = (list(self.holes), dict(self.blocks))
        self.free(name)
        address = self.carve(name, length)
        if address is None:
            self.holes, self.blocks = before
        return address


def arena_allocations(
    size: int, align: int, operations: list[tuple[str, int]]
) -> tuple[list[int | None], list[tuple[int, int]]]:
    arena = Arena(size, align)
    addresses = []
    for name, length in operations:
        if length == 0:
            arena.free(name)
        else:
            addresses.append(arena.allocate(name, length))
    return addresses, [(start, end - start) for start, end in arena.holes]


def make_input(rng: Random) -> tuple[Any, ...]:
    return (
        rng.randint(6, 14),
        rng.choice([1, 2, 2, 4]),
        [
            (rng.choice("abcd"), rng.choice([0, 0, 0, 1, 2, 3, 4, 5, 7]))
            for _ in range(rng.randint(1, 14))
        ],
    )


PROGRAM = Program(
    entry=arena_allocations,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(Category.WRONG_VARIABLE, "dict(self.blocks))", "self.blocks)"),
        Bug(Category.TYPE_ERROR, "if address is None:", "if not address:"),
        Bug(Category.WRONG_VARIABLE, "if address + length <= end:", "if start + length <= end:"),
        Bug(
            Category.WRONG_VARIABLE,
            "self.blocks[name] = (address, address + length)",
            "self.blocks[name] = (start, address + length)",
        ),
    ],
)
