"""Report the disk traffic behind a write-back cache of `capacity` blocks (1 or more).

`disk` maps a block to its value; other blocks hold 0. An operation is `(action, block, value)`,
and only `"write"` uses its value. `"read"` loads the block from disk unless it is cached.
`"write"` sets the cached value without loading and makes the block dirty, even if the value is
unchanged. Both make the block the most recently used. When an uncached block needs room, the least
recently used one is evicted first, before any load, and is stored to disk if dirty. `"sync"`
stores its block if it is dirty. `"discard"` drops the block from the cache without storing it. At
the end all dirty blocks are stored in ascending order. Storing makes a block clean and does not
change its recency.

Return `(values_read, traffic)`, where `traffic` lists `"load B"` and `"store B=V"` strings in
order.
"""

from collections import OrderedDict
from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program


class BlockCache:
    def __init__(self, disk: dict[int, int], capacity: int) -> None:
        self.disk = dict(disk)
        self.capacity = capacity
        self.blocks: OrderedDict[int, int] = OrderedDict()
        self.dirty: set[int] = set()
        self.traffic: list[str] = []

    def sync(self, block: int) -> None:
        if block not in self.dirty:
            return
        self.disk[block] = self.blocks[block]
        self.traffic.append(f"store {block}={self.blocks[block]}")
        self.dirty.remove(block)

    def discard(self, block: int) -> None:
        self.blocks.pop(block, None)
        self.dirty.discard(block)

    def make_room(self) -> None:
        if len(self.blocks) >= self.capacity:
            victim = next(iter(self.blocks))
            self.sync(victim)
            self.discard(victim)

    def read(self, block: int) -> int:
        if block not in self.blocks:
            self.make_room()
            self.traffic.append(f"load {block}")
            self.blocks[block] = self.disk.get(block, 0)
        self.blocks.move_to_end(block)
        return self.blocks[block]

    def write(self, block: int, value: int) -> None:
        if block not in self.blocks:
            self.make_room()
        self.blocks[block] = value
        self.blocks.move_to_end(block)
        self.dirty.add(block)


def write_back_traffic(
    disk: dict[int, int], capacity: int, operations: list[tuple[str, int, int]]
) -> tuple[list[int], list[str]]:
    cache = BlockCache(disk, capacity)
    values = []
    for action, block, value in operations:
        if action == "read":
            values.append(cache.read(block))
        elif action == "write":
            cache.write(block, value)
        elif action == "sync":
            cache.sync(block)
        else:
            cache.discard(block)
    for block in sorted(cache.dirty):
        cache.sync(block)
    return values, cache.traffic


def make_input(rng: Random) -> tuple[Any, ...]:
    actions = rng.choices(["read", "write", "sync", "discard"], [4, 4, 1, 1], k=rng.randint(4, 11))
    disk = {block: rng.randint(1, 9) for block in rng.sample(range(4), 2)}
    return (
        disk,
        rng.choice([1, 2, 2, 3]),
        [
            (action, rng.choice([0, 1, 1, 2, 2, 3]), rng.randint(0, 9) if action == "write" else 0)
            for action in actions
        ],
    )


PROGRAM = Program(
    entry=write_back_traffic,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(
            Category.WRONG_VARIABLE,
            "self.disk[block] = self.blocks[block]",
            "self.disk.setdefault(block, self.blocks[block])",
        ),
        Bug(Category.MISSING_EDGE_CASE, "        self.dirty.discard(block)\n", ""),
        Bug(
            Category.MISSING_EDGE_CASE,
            "-> None:\n        if block not in self.blocks:\n            self.make_room()",
            "-> None:\n        self.make_room()",
        ),
        Bug(Category.TYPE_ERROR, "in sorted(cache.dirty):", "in cache.dirty:"),
    ],
)
