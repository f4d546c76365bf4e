"""Divide a cluster's slots among a tree of queues.

A queue is `(name, limit, content)`. Names are unique, `limit` is the most slots it may get (None
for no limit), and `content` is either an int, the slots that a leaf asks for, or a list of child
queues. A queue's demand is what it asks for, or the sum of its children's demands, cut to its
limit. The root gets `slots`, or its demand if that is less. A queue hands its slots to its
children as if dealing cards: one at a time, round and round in list order, passing over children
whose demand is met. No number is negative. Return a dict from the name of every leaf to its slots.
"""

from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program


def demand_of(queue: tuple[Any, ...]) -> int:
    _, limit, content = queue
    wanted = content if isinstance(content, int) else sum(demand_of(child) for child in content)
    return wanted if limit is None else int(min(limit, wanted))


def deal(slots: int, demands: list[int]) -> list[int]:
    given = [0] * len(demands)
    for _ in range(max(demands, default=0)):
        for index, demand in enumerate(demands):
            if slots > 0 and given[index] < demand:
                given[index] += 1
                slots -= 1
    return given


def share_cluster_slots(queue: tuple[Any, ...], slots: int) -> dict[str, int]:
    name, _, content = queue
    granted = min(slots, demand_of(queue))
    if isinstance(content, int):
        return {name: granted}
    shares = {}
    portions = deal(granted, [demand_of(child) for child in content])
    for child, portion in zip(content, portions, strict=True):
        shares.update(share_cluster_slots(child, portion))
    return shares


def make_queue(rng: Random, name: str, depth: int) -> tuple[Any, ...]:
    limit = rng.choice([None, None, None, rng.randint(0, 3), rng.randint(2, 9)])
    if depth <= 0:
        return name, limit, rng.randint(0, 6)
    return (
        name,
        limit,
        [
            make_queue(rng, name + letter, depth - rng.randint(1, 2))
            for letter in "abc"[: rng.choice([0, 1, 2, 2, 2, 3, 3, 3, 3])]
        ],
    )


def make_input(rng: Random) -> tuple[object, ...]:
    return make_queue(rng, "q", 2), rng.randint(0, 16)


PROGRAM = Program(
    entry=share_cluster_slots,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(Category.TYPE_ERROR, "wanted if limit is None else", "wanted if not limit else"),
        Bug(
            Category.RECURSION,
            "share_cluster_slots(child, portion)",
            "share_cluster_slots(child, portion or granted)",
        ),
        Bug(
            Category.RECURSION,
            "sum(demand_of(child) for child in content)",
            "max([0] + [demand_of(child) for child in content])",
        ),
    ],
)
