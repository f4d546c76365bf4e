"""Total a supermarket basket with its multibuy deals.

`scans` lists skus as scanned; `-sku` voids one earlier scan of that sku, and is ignored if none is
left. `prices` gives each sku's cents. A deal is `(skus, size, cents)`: any `size` (1 or more)
units from those skus cost `cents` together. Deals apply in list order. Each lines up the eligible
units not yet in a bundle from dearest to cheapest, ties by sku in alphabetical order, and takes
consecutive full bundles from the front for as long as a bundle costs strictly less than its units
would. Return the tuple `(total, savings)`: the cents to pay, and a list of the cents saved by each
deal.
"""

from random import Random

from bugyard_python.authoring import Bug, Category, Program


def basket_of(scans: list[str]) -> list[str]:
    basket = []
    for scan in scans:
        if not scan.startswith("-"):
            basket.append(scan)
        elif scan[1:] in basket:
            basket.remove(scan[1:])
    return basket


def apply_deal(loose: list[str], prices: dict[str, int], deal: tuple[list[str], int, int]) -> int:
    skus, size, cents = deal
    eligible = sorted((sku for sku in loose if sku in skus), key=lambda sku: (-prices[sku], sku))
    saved = 0
    for start in range(0, len(eligible) - size + 1, size):
        bundle = eligible[start : start + size]
        saving = sum(prices[sku] for sku in bundle) - cents
        if saving <= 0:
            break
        saved += saving
        for sku in bundle:
            loose.remove(sku)
    return saved


def multibuy_receipt(
    scans: list[str], prices: dict[str, int], deals: list[tuple[list[str], int, int]]
) -> tuple[int, list[int]]:
    basket = basket_of(scans)
    full = sum(prices[sku] for sku in basket)
    savings = [apply_deal(basket, prices, deal) for deal in deals]
    return full - sum(savings), savings


def make_input(rng: Random) -> tuple[object, ...]:
    skus = ["fig", "nut", "oat"]
    scans = [
        rng.choice(["", "", "", "", "", "-"]) + rng.choice(skus) for _ in range(rng.randint(1, 10))
    ]
    deals = [
        (rng.sample(skus, rng.randint(1, 3)), size, size * rng.randint(2, 5) - rng.randint(0, 1))
        for size in rng.choices([1, 2, 2, 3], k=rng.randint(0, 3))
    ]
    return scans, {sku: rng.choice([3, 4, 5, 5, 7]) for sku in skus}, deals


PROGRAM = Program(
    entry=multibuy_receipt,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(
            Category.WRONG_VARIABLE,
            "apply_deal(basket, prices, deal) for",
            "apply_deal(list(basket), prices, deal) for",
        ),
        Bug(
            Category.TYPE_ERROR,
            "(sku for sku in loose if sku in skus)",
            "{sku for sku in loose if sku in skus}",
        ),
        Bug(Category.MISSING_EDGE_CASE, "elif scan[1:] in basket:", "else:"),
    ],
)
