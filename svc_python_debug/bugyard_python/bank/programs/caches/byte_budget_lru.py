"""Replay downloads through a least-recently-used cache that holds `budget` bytes.

Each request is `(key, size)`, with a size of 0 or more. It is a hit if the key is cached with that
same size, and the key becomes the most recently used. Otherwise it is a miss: any outdated copy of
the key is discarded, which is not an eviction, and the object is stored as the most recent, unless
it is larger than the whole budget. Then the least recently used objects are evicted until the
total size is within the budget. Return `(hits, evicted, used)`: the number of hits, the evicted
keys in order, and the bytes held at the end.
"""

from collections import OrderedDict
from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program, Slow


def byte_budget_lru(requests: list[tuple[int, int]], budget: int) -> tuple[int, list[int], int]:
    cache: OrderedDict[int, int] = OrderedDict()
    hits = 0
    used = 0
    evicted = []
    for key, size in requests:
        if cache.get(key) == size:
            hits += 1
            cache.move_to_end(key)
            continue
        used -= cache.pop(key, 0)
        if size > budget:
            continue
        cache[key] = size
        used += size
        while used > budget:
            oldest, freed = cache.popitem(last=False)
            used -= freed
            evicted.append(oldest)
    return hits, evicted, used


def lru_by_scanning(requests: list[tuple[int, int]], budget: int) -> tuple[int, list[int], int]:
    entries: list[tuple[int, int]] = []
    hits = 0
    evicted = []
    for key, size in requests:
        if (key, size) in entries:
            hits += 1
        entries = [entry for entry in entries if entry[0] != key]
        if size <= budget:
            entries.append((key, size))
        while sum(entry[1] for entry in entries) > budget:
            evicted.append(entries.pop(0)[0])
    return hits, evicted, sum(entry[1] for entry in entries)


def make_input(rng: Random) -> tuple[Any, ...]:
    sizes = [rng.randint(0, 4) for _ in range(5)]
    keys = rng.choices(range(5), k=rng.choice([0, 4, 7, 9, 10, 12, 13, 14]))
    return [
        (key, sizes[key] if rng.random() < 0.8 else rng.randint(0, 9)) for key in keys
    ], rng.randint(3, 8)


def make_large_input(rng: Random) -> tuple[Any, ...]:
    return [(key, key % 7 + 1) for key in rng.choices(range(12_000), k=36_000)], 36_000


PROGRAM = Program(
    entry=byte_budget_lru,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(Category.WRONG_VARIABLE, "cache.pop(key, 0)", "cache.get(key, 0)"),
        Bug(Category.MISSING_EDGE_CASE, "while used > budget:", "if used > budget:"),
        Bug(Category.MISSING_EDGE_CASE, "        if size > budget:\n            continue\n", ""),
    ],
    slow=Slow(lru_by_scanning, make_large_input),
)
