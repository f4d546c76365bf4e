"""Pay an amount of cents, 0 or more, through a tree of agreements.

A node is one of:
- a name, which receives all that reaches it;
- `("first", cap, senior, rest)`: up to `cap` goes to node `senior` and what is left to node
  `rest`;
- `("fee", percent, minimum, agent, rest)`: `percent` of the amount, rounded up, or `minimum` if
  that is more, but never more than the amount, goes to node `agent` and what is left to node
  `rest`;
- `("even", nodes)`: equal whole shares for a non-empty list of nodes, with the cents left over
  going one each to the first nodes.

A name may appear many times. Return a dict from name to total received, without names that receive
nothing.
"""

from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program


def branches(node: tuple[Any, ...], amount: int) -> list[tuple[Any, int]]:
    if node[0] == "even":
        share, spare = divmod(amount, len(node[1]))
        return [(part, share + int(place < spare)) for place, part in enumerate(node[1])]
    claim = node[1] if node[0] == "first" else max((amount * node[1] + 99) // 100, node[2])
    taken = min(claim, amount)
    return [(node[-2], taken), (node[-1], amount - taken)]


def royalty_waterfall(node: str | tuple[Any, ...], amount: int) -> dict[str, int]:
    if amount == 0:
        return {}
    if isinstance(node, str):
        return {node: amount}
    totals: dict[str, int] = {}
    for branch, portion in branches(node, amount):
        for name, cents in royalty_waterfall(branch, portion).items():
            totals[name] = totals.get(name, 0) + cents
    return totals


def make_node(rng: Random, depth: int) -> object:
    if depth <= 0:
        return rng.choice(["ann", "bo", "cy", "di"])
    parts = [make_node(rng, depth - rng.randint(1, 2)) for _ in range(3)]
    return rng.choice(
        [
            ("first", rng.choice([0, 10, 50]), *parts[:2]),
            ("fee", rng.choice([1, 10, 15, 50]), rng.choice([0, 5, 30]), *parts[:2]),
            ("even", parts[: rng.randint(1, 3)]),
        ]
    )


def make_input(rng: Random) -> tuple[object, ...]:
    return make_node(rng, rng.randint(1, 3)), rng.choice(
        [rng.randint(0, 10), 101, rng.randint(11, 200), rng.randint(11, 200)]
    )


PROGRAM = Program(
    entry=royalty_waterfall,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(Category.RECURSION, "    if amount == 0:\n        return {}\n", ""),
        Bug(
            Category.WRONG_OPERATOR,
            "totals.get(name, 0) + cents",
            "max(totals.get(name, 0), cents)",
        ),
        Bug(Category.TYPE_ERROR, "(amount * node[1] + 99) // 100", "int(amount * node[1] / 100)"),
    ],
)
