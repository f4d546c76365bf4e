"""List the variants of a product that may be sold.

`options` is a list of option groups, each a list of `(code, surcharge)` choices; codes are unique
over all groups. A variant takes one choice from every group, except that an empty group is passed
over. It may not contain both codes of any pair in `conflicts`, and its price, `base` plus its
surcharges (which may be negative), must be at most `ceiling`. Return `(sku, price)` tuples, where
the sku is `stem` followed by `-code` for each choice in group order. Variants follow the order of
the choices, with the first group changing slowest.
"""

from random import Random

from bugyard_python.authoring import Bug, Category, Program


def clashes(code: str, chosen: list[str], conflicts: list[tuple[str, str]]) -> bool:
    return any((code, other) in conflicts or (other, code) in conflicts for other in chosen)


def complete(
    chosen: list[str],
    price: int,
    groups: list[list[tuple[str, int]]],
    conflicts: list[tuple[str, str]],
) -> list[tuple[list[str], int]]:
    if not groups:
        return [(chosen, price)]
    if not groups[0]:
        return complete(chosen, price, groups[1:], conflicts)
    variants = []
    for code, surcharge in groups[0]:
        if not clashes(code, chosen, conflicts):
            variants += complete([*chosen, code], price + surcharge, groups[1:], conflicts)
    return variants


def list_product_variants(
    stem: str,
    base: int,
    options: list[list[tuple[str, int]]],
    conflicts: list[tuple[str, str]],
    ceiling: int,
) -> list[tuple[str, int]]:
    variants = complete([], base, options, conflicts)
    return [("-".join([stem, *codes]), price) for codes, price in variants if price <= ceiling]


def make_input(rng: Random) -> tuple[object, ...]:
    pools = rng.sample(
        [["S", "M", "L"], ["red", "tan", "sky"], ["eu", "us", "uk"]], rng.choice([0, 1, 2, 3, 3, 3])
    )
    options = [
        [(code, rng.randint(-2, 3)) for code in pool[: rng.choice([0, 1, 2, 2, 3])]]
        for pool in pools
    ]
    codes = [code for group in options for code, _ in group]
    conflicts = [tuple(rng.sample(codes, 2)) for _ in range(rng.randint(0, 3)) if len(codes) > 1]
    base = rng.randint(10, 20)
    return rng.choice(["TEE", "CAP"]), base, options, conflicts, base + rng.randint(-1, 6)


PROGRAM = Program(
    entry=list_product_variants,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(
            Category.RECURSION,
            "return complete(chosen, price, groups[1:], conflicts)",
            "return [(chosen, price)]",
        ),
        Bug(Category.MISSING_EDGE_CASE, " or (other, code) in conflicts", ""),
        Bug(Category.RECURSION, "variants += complete(", "variants = complete("),
    ],
)
