"""Tell a shopper what still stands between their cart and a promotion.

`cart` holds `(sku, quantity, unit_cents)` lines, and a sku may repeat. A condition is one of:
- `("spend", cents)`: the cart's value is at least that. Its hint is `spend <missing cents> more`.
- `("buy", sku, count)`: the cart has at least that many. Its hint is `add <missing count> <sku>`.
- `("without", sku)`: the cart has no units of it. Its hint is `remove <sku>`.
- `("all", conditions)`: its hints are those of its conditions in order, keeping only the first of
  identical hints.
- `("any", conditions)`: its hints are those of the condition with the fewest, the first on a tie;
  an empty `any` has the one hint `unavailable`.

A simple condition that is met has no hints. Return the list of hints for `condition`.
"""

from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program


def units_of(cart: list[tuple[str, int, int]], sku: str) -> int:
    return sum(quantity for name, quantity, _ in cart if name == sku)


def simple_hints(cart: list[tuple[str, int, int]], condition: tuple[Any, ...]) -> list[str]:
    if condition[0] == "spend":
        gap = condition[1] - sum(quantity * cents for _, quantity, cents in cart)
        return [f"spend {gap} more"] if gap > 0 else []
    sku = condition[1]
    if condition[0] == "buy":
        missing = condition[2] - units_of(cart, sku)
        return [f"add {missing} {sku}"] if missing > 0 else []
    return [f"remove {sku}"] if units_of(cart, sku) > 0 else []


def promotion_shortfalls(cart: list[tuple[str, int, int]], condition: tuple[Any, ...]) -> list[str]:
    if condition[0] not in ("all", "any"):
        return simple_hints(cart, condition)
    options = [promotion_shortfalls(cart, part) for part in condition[1]]
    if condition[0] == "any":
        return min(options, key=len, default=["unavailable"])
    hints = []
    for option in options:
        hints.extend(option)
    return list(dict.fromkeys(hints))


def make_condition(rng: Random, depth: int) -> tuple[Any, ...]:
    if depth <= 0:
        sku = rng.choice(["tea", "jam"])
        return rng.choice(
            [
                ("spend", rng.choice([20, 41, 60, 90])),
                ("buy", sku, rng.randint(1, 4)),
                ("without", sku),
            ]
        )
    return rng.choice(["all", "all", "any"]), [
        make_condition(rng, depth - rng.randint(1, 2))
        for _ in range(rng.choice([0, 2, 2, 2, 3, 3, 3]))
    ]


def make_input(rng: Random) -> tuple[object, ...]:
    cart = [
        (rng.choice(["tea", "jam"]), rng.randint(0, 2), rng.choice([10, 20]))
        for _ in range(rng.randint(0, 3))
    ]
    return cart, make_condition(rng, rng.randint(1, 2))


PROGRAM = Program(
    entry=promotion_shortfalls,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(
            Category.RECURSION,
            "[promotion_shortfalls(cart, part) for part in condition[1]]",
            "[promotion_shortfalls(cart, part) for part in condition[1][:2]]",
        ),
        Bug(Category.TYPE_ERROR, "list(dict.fromkeys(hints))", "sorted(set(hints))"),
        Bug(Category.MISSING_EDGE_CASE, 'default=["unavailable"]', "default=[]"),
    ],
)
