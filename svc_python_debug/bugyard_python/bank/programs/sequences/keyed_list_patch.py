"""Count the operations that turn one keyed list on screen into another.

`old` and `new` are lists of integer keys. Keys only in `old` are removed and keys only in `new`
are inserted. Of the keys in both, as few as possible are moved, each to any position, so that they
end up in the order of `new`. Return a dict with the counts `"remove"`, `"insert"` and `"move"`.
Raises ValueError if either list repeats a key.
"""

from bisect import bisect_left
from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program, Slow


def old_positions(old: list[int], new: list[int]) -> list[int]:
    places = {key: index for index, key in enumerate(old)}
    if len(places) < len(old) or len(set(new)) < len(new):
        raise ValueError("duplicate key")
    return [places[key] for key in new if key in places]


def longest_rise(positions: list[int]) -> int:
    tails: list[int] = []
    for position in positions:
        slot = bisect_left(tails, position)
        if slot == len(tails):
            tails.append(position)
        else:
            tails[slot] = position
    return len(tails)


def keyed_list_patch(old: list[int], new: list[int]) -> dict[str, int]:
    positions = old_positions(old, new)
    shared = len(positions)
    moved = shared - longest_rise(positions)
    return {"remove": len(old) - shared, "insert": len(new) - shared, "move": moved}


def patch_by_comparing_pairs(old: list[int], new: list[int]) -> dict[str, int]:
    positions = old_positions(old, new)
    shared = len(positions)
    lengths = [1] * shared
    for index in range(shared):
        for earlier in range(index):
            if positions[earlier] < positions[index] and lengths[earlier] >= lengths[index]:
                lengths[index] = lengths[earlier] + 1
    moved = shared - max(lengths, default=0)
    return {"remove": len(old) - shared, "insert": len(new) - shared, "move": moved}


def make_input(rng: Random) -> tuple[Any, ...]:
    old, new = (
        rng.sample(range(10), rng.choice([0, 3, 6, 7, 8, 8, 9, 9, 10, 10])) for _ in range(2)
    )
    if rng.random() < 0.1:
        rng.choice([old, new]).append(rng.randrange(10))
    return old, new


def make_large_input(rng: Random) -> tuple[Any, ...]:
    keys = rng.sample(range(50_000), 10_400)
    nudged = sorted(range(400, 10_400), key=lambda place: place + rng.randrange(9))
    return keys[:10_000], [keys[place] for place in nudged]


PROGRAM = Program(
    entry=keyed_list_patch,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(Category.TYPE_ERROR, "if key in places]", "if places.get(key)]"),
        Bug(Category.WRONG_VARIABLE, "tails[slot] = position", "tails[slot:] = [position]"),
        Bug(
            Category.WRONG_VARIABLE,
            "shared - longest_rise(positions)",
            "shared - longest_rise(new)",
        ),
    ],
    slow=Slow(patch_by_comparing_pairs, make_large_input),
)
