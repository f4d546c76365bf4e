"""Choose the packs to order so as to get at least `needed` units.

`packs` holds `(units, cents, available)` offers with positive units and cents; at most `available`
(0 or more) of each may be ordered. Choose the lowest total cost, then the fewest total units, and
then the most packs of the first offer, of the second, and so on. Return the tuple `(cost, counts)`
with a list of one count per offer, or None if the offers cannot supply enough. A need of 0 or less
is met by ordering nothing.
"""

from random import Random

from bugyard_python.authoring import Bug, Category, Program


def best_mix(packs: list[tuple[int, int, int]], needed: int) -> tuple[int, int, list[int]] | None:
    if needed <= 0:
        return 0, 0, [0] * len(packs)
    if not packs:
        return None
    units, cents, available = packs[0]
    best = None
    for count in range(min(available, (needed + units - 1) // units), -1, -1):
        rest = best_mix(packs[1:], needed - count * units)
        if rest is None:
            continue
        option = (rest[0] + count * cents, rest[1] + count * units, [count, *rest[2]])
        if best is None or option[:2] < best[:2]:
            best = option
    return best


def cheapest_pack_mix(
    needed: int, packs: list[tuple[int, int, int]]
) -> tuple[int, list[int]] | None:
    mix = best_mix(packs, needed)
    if mix is None:
        return None
    return mix[0], mix[2]


def make_input(rng: Random) -> tuple[object, ...]:
    sizes = rng.choices([1, 2, 3, 4, 6], k=rng.randint(2, 4))
    return rng.randint(-1, 13), [
        (size, rng.choice([size * 5, size * 5, 10, 20]), rng.randint(0, 4)) for size in sizes
    ]


PROGRAM = Program(
    entry=cheapest_pack_mix,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(Category.RECURSION, "return 0, 0, [0] * len(packs)", "return 0, 0, []"),
        Bug(Category.TYPE_ERROR, "option[:2] < best[:2]", "option < best"),
        Bug(Category.MISSING_EDGE_CASE, "(needed + units - 1) // units", "needed // units"),
    ],
)
