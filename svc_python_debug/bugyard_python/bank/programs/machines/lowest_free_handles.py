"""Hand out file handles, always the lowest number that is free.

Handles are integers from 0 up, and those in `reserved` are in use at the start. An operation of
None opens a handle. An integer closes that handle, reserved or not, and is ignored if it is not in
use. At most `limit` handles may be in use at once, reserved ones included, and an open beyond that
fails. Return the result of each open in order: the handle, or -1 if it failed.
"""

from heapq import heappop, heappush
from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program, Slow


class HandleTable:
    def __init__(self, reserved: list[int]) -> None:
        self.in_use = set(reserved)
        self.returned: list[int] = []
        self.frontier = 0

    def acquire(self) -> int:
        if self.returned:
            handle = heappop(self.returned)
        else:
            while self.frontier in self.in_use:
                self.frontier += 1
            handle = self.frontier
            self.frontier += 1
        self.in_use.add(handle)
        return handle

    def release(self, handle: int) -> None:
        if handle not in self.in_use:
            return
        self.in_use.remove(handle)
        if handle < self.frontier:
            heappush(self.returned, handle)


def lowest_free_handles(reserved: list[int], limit: int, operations: list[int | None]) -> list[int]:
    table = HandleTable(reserved)
    opened = []
    for handle in operations:
        if handle is not None:
            table.release(handle)
        else:
            opened.append(table.acquire() if len(table.in_use) < limit else -1)
    return opened


def handles_by_probing(reserved: list[int], limit: int, operations: list[int | None]) -> list[int]:
    in_use = set(reserved)
    opened = []
    for handle in operations:
        if handle is not None:
            in_use.discard(handle)
        elif len(in_use) >= limit:
            opened.append(-1)
        else:
            candidate = 0
            while candidate in in_use:
                candidate += 1
            in_use.add(candidate)
            opened.append(candidate)
    return opened


def make_input(rng: Random) -> tuple[Any, ...]:
    operations = [
        None if rng.random() < 0.55 else rng.randrange(5) for _ in range(rng.randint(2, 18))
    ]
    return rng.sample(range(6), rng.randint(0, 3)), rng.randint(3, 7), operations


def make_large_input(rng: Random) -> tuple[Any, ...]:
    # Many handles are free between two ranges that are in use, while others come and go.
    operations: list[int | None] = [None for _ in range(40_000)]
    operations += rng.sample(range(8000, 26_000), 18_000)
    for handle in range(26_000, 40_000):
        operations += [None, handle] + [rng.randrange(2000), None] * (rng.random() < 0.3)
    return [0, 1, 2], 50_000, operations


PROGRAM = Program(
    entry=lowest_free_handles,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(
            Category.MISSING_EDGE_CASE,
            "        if handle < self.frontier:\n            heappush",
            "        heappush",
        ),
        Bug(Category.TYPE_ERROR, "if handle is not None:", "if handle:"),
        Bug(
            Category.MISSING_EDGE_CASE,
            "while self.frontier in self.in_use:",
            "if self.frontier in self.in_use:",
        ),
    ],
    slow=Slow(handles_by_probing, make_large_input),
)
