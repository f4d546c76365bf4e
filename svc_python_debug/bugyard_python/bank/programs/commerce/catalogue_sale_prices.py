"""Price every product in a tree of shop categories.

A category is a dict with the optional keys `off` (a percentage), `floor` (cents), `items` (a dict
from product to list price in cents) and `sub` (a list of categories). A category without `off`
inherits its parent's; one with it, even 0, replaces it. The floor in force is the highest `floor`
from the root down to the category. Both start at 0. A product's price is its list price less the
discount, where the discount is rounded down to a cent; a price below the floor is raised to the
floor, but never above the list price. Return a dict from product to its price, the lowest if it is
listed several times.
"""

from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program


def sale_price(listed: int, off: int, floor: int) -> int:
    reduced = listed - listed * off // 100
    return min(listed, max(reduced, floor))


def offers(category: dict[str, Any], off: int, floor: int) -> list[tuple[str, int]]:
    off = category.get("off", off)
    floor = max(floor, category.get("floor", 0))
    found = []
    for product, listed in category.get("items", {}).items():
        found.append((product, sale_price(listed, off, floor)))
    for child in category.get("sub", []):
        found.extend(offers(child, off, floor))
    return found


def catalogue_sale_prices(root: dict[str, Any]) -> dict[str, int]:
    prices: dict[str, int] = {}
    for product, price in offers(root, 0, 0):
        if product not in prices or price < prices[product]:
            prices[product] = price
    return prices


def make_category(rng: Random, depth: int) -> dict[str, Any]:
    category: dict[str, Any] = {}
    if rng.random() < 0.65:
        category["off"] = rng.choice([0, 0, 15, 50, 100])
    if rng.random() < 0.45:
        category["floor"] = rng.choice([20, 60, 90])
    if rng.random() < 0.85:
        category["items"] = {
            name: rng.choice([55, 99, 100, 149])
            for name in rng.sample(["mug", "pen", "cap", "bag"], rng.randint(1, 2))
        }
    if depth:
        category["sub"] = [
            make_category(rng, rng.randrange(depth)) for _ in range(rng.randint(1, 2))
        ]
    return category


def make_input(rng: Random) -> tuple[object, ...]:
    return (make_category(rng, rng.randint(1, 2)),)


PROGRAM = Program(
    entry=catalogue_sale_prices,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(Category.TYPE_ERROR, 'category.get("off", off)', 'category.get("off") or off'),
        Bug(Category.RECURSION, "offers(child, off, floor)", "offers(child, off, 0)"),
        Bug(Category.TYPE_ERROR, "listed - listed * off // 100", "listed * (100 - off) // 100"),
    ],
)
