"""Place keys on a consistent-hashing ring.

The ring has positions 0 to `size - 1`. `tokens` holds `(position, node)` pairs with distinct
positions, in any order; a node may own several. Tokens of nodes in `down` are ignored. A key is
any integer and sits at its value modulo `size`. Starting with a token at that very position, walk
upwards, wrapping round, and collect distinct nodes until there are `copies` (1 or more) or no more
to be found. Return the list of nodes for each key, in the order met.
"""

from bisect import bisect_left
from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program, Slow


def ring_replica_owners(
    tokens: list[tuple[int, int]], size: int, down: list[int], keys: list[int], copies: int
) -> list[list[int]]:
    dead = set(down)
    ring = sorted(token for token in tokens if token[1] not in dead)
    positions = [position for position, _ in ring]
    wanted = min(copies, len({node for _, node in ring}))
    return [walk_ring(ring, bisect_left(positions, key % size), wanted) for key in keys]


def walk_ring(ring: list[tuple[int, int]], start: int, wanted: int) -> list[int]:
    owners: list[int] = []
    for index in range(start, start + len(ring)):
        node = ring[index % len(ring)][1]
        if node not in owners:
            owners.append(node)
        if len(owners) == wanted:
            break
    return owners


def owners_by_scanning(
    tokens: list[tuple[int, int]], size: int, down: list[int], keys: list[int], copies: int
) -> list[list[int]]:
    placements = []
    for key in keys:
        nearest: dict[int, int] = {}
        for position, node in tokens:
            distance = (position - key) % size
            if node not in down and distance < nearest.get(node, size):
                nearest[node] = distance
        ranked = sorted(nearest, key=lambda node: nearest[node])
        placements.append(ranked[:copies])
    return placements


def make_input(rng: Random) -> tuple[Any, ...]:
    size = rng.randint(8, 14)
    tokens = [
        (position, rng.randrange(4)) for position in rng.sample(range(size), rng.randint(1, 8))
    ]
    return (
        tokens,
        size,
        rng.sample(range(4), rng.choice([0, 1, 1, 2])),
        [rng.randint(-5, 30) for _ in range(rng.randint(1, 5))],
        rng.randint(1, 3),
    )


def make_large_input(rng: Random) -> tuple[Any, ...]:
    positions = sorted(rng.sample(range(1_000_000), 80_000))
    tokens = [(position, rng.randrange(900)) for position in reversed(positions)]
    keys = [rng.randrange(9) * 1_000_000 + rng.randrange(250_000) for _ in range(20_000)]
    return tokens, 1_000_000, [3, 7], keys, 2


PROGRAM = Program(
    entry=ring_replica_owners,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(
            Category.MISSING_EDGE_CASE, "range(start, start + len(ring))", "range(start, len(ring))"
        ),
        Bug(Category.MISSING_EDGE_CASE, "key % size", "abs(key) % size"),
        Bug(
            Category.TYPE_ERROR,
            "sorted(token for token in tokens if token[1] not in dead)",
            "[token for token in tokens if token[1] not in dead]",
        ),
    ],
    slow=Slow(owners_by_scanning, make_large_input),
)
