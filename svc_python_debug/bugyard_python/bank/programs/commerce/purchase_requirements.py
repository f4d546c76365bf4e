"""Work out which raw parts to buy in order to supply `quantity` units of `item`.

`recipes` maps an assembly to `(batch, components)`: one batch makes `batch` units and uses each
`(part, count)` in `components`. Anything without a recipe is a raw part. Recipes have no cycles. A
need for any item, `item` included, is met first from `stock` (a dict of units on hand), each unit
of which is used only once. A shortfall of an assembly is made in whole batches, and spare units
serve later needs. A shortfall of a raw part is bought. Return a dict from raw part to the units to
buy, without zeros.
"""

from random import Random

from bugyard_python.authoring import Bug, Category, Program


def supply(
    item: str,
    needed: int,
    recipes: dict[str, tuple[int, list[tuple[str, int]]]],
    shelf: dict[str, int],
    to_buy: dict[str, int],
) -> None:
    on_hand = shelf.get(item, 0)
    if needed <= on_hand:
        shelf[item] = on_hand - needed
        return
    short = needed - on_hand
    if item not in recipes:
        shelf[item] = 0
        to_buy[item] = to_buy.get(item, 0) + short
        return
    batch, components = recipes[item]
    batches = (short + batch - 1) // batch
    shelf[item] = batches * batch - short
    for part, count in components:
        supply(part, count * batches, recipes, shelf, to_buy)


def purchase_requirements(
    item: str,
    quantity: int,
    recipes: dict[str, tuple[int, list[tuple[str, int]]]],
    stock: dict[str, int],
) -> dict[str, int]:
    to_buy: dict[str, int] = {}
    supply(item, quantity, recipes, dict(stock), to_buy)
    return to_buy


def make_input(rng: Random) -> tuple[object, ...]:
    names = ["cart", "axle", "hub", "rod", "nut"]
    recipes = {}
    for place, name in enumerate(names[:3]):
        if rng.random() < 0.9:
            recipes[name] = (
                rng.choice([1, 2, 3, 5]),
                [
                    (part, rng.randint(1, 3))
                    for part in rng.sample(names[place + 1 :], rng.randint(2, 4 - place))
                ],
            )
    return (
        rng.choice(["cart", "cart", "axle"]),
        rng.randint(0, 9),
        recipes,
        {name: rng.randint(0, 5) for name in names if rng.random() < 0.5},
    )


PROGRAM = Program(
    entry=purchase_requirements,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(Category.RECURSION, "recipes, shelf, to_buy)", "recipes, dict(shelf), to_buy)"),
        Bug(Category.RECURSION, "count * batches", "count * short"),
        Bug(Category.MISSING_EDGE_CASE, "        shelf[item] = 0\n", ""),
    ],
)
