"""Pack items into parcels and quote the postage.

An item is `(grams, size, count)`, where `size` is a `LxWxH` string in whole centimetres and
`count` may be 0. A unit's billable weight is the larger of its grams and its volume divided by 5,
rounded up. `tariff` is a non-empty list of `(max_grams, cents)` with distinct weights, in any
order; the largest weight is a parcel's limit. Units are packed from the heaviest billable weight
down, each into the first opened parcel that it fits, or else a new one. A parcel costs the cents
of the lowest `max_grams` that is at least its billable weight. Return the tuple `(weights, cost)`:
the list of the parcels' weights in the order opened, and the total cents. Raises ValueError if a
unit to be packed is over the limit.
"""

from random import Random

from bugyard_python.authoring import Bug, Category, Program


def billable_grams(grams: int, size: str) -> int:
    length, width, height = (int(side) for side in size.split("x"))
    return max(grams, (length * width * height + 4) // 5)


def pack(units: list[int], limit: int) -> list[int]:
    parcels: list[int] = []
    for unit in sorted(units, reverse=True):
        if unit > limit:
            raise ValueError("too heavy to post")
        for index, load in enumerate(parcels):
            if load + unit <= limit:
                parcels[index] += unit
                break
        else:
            parcels.append(unit)
    return parcels


def parcel_shipping_quote(
    items: list[tuple[int, str, int]], tariff: list[tuple[int, int]]
) -> tuple[list[int], int]:
    bands = sorted(tariff)
    units = []
    for grams, size, count in items:
        units.extend([billable_grams(grams, size)] * count)
    parcels = pack(units, bands[-1][0])
    cost = 0
    for weight in parcels:
        cost += next(cents for most, cents in bands if weight <= most)
    return parcels, cost


def make_input(rng: Random) -> tuple[object, ...]:
    items = [
        (
            rng.choice([50, 100, 100, 150, 200, 300]),
            rng.choice(["5x5x4", "10x10x5", "9x9x7", "11x7x8", "2x3x4", "4x4x4"]),
            rng.randint(0, 3),
        )
        for _ in range(rng.randint(0, 4))
    ]
    limits = [*rng.sample([50, 100, 150, 200], rng.randint(0, 2)), rng.choice([250, 300, 400, 500])]
    rng.shuffle(limits)
    return items, [(limit, limit + rng.randint(1, 99)) for limit in limits]


PROGRAM = Program(
    entry=parcel_shipping_quote,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(
            Category.TYPE_ERROR,
            "(length * width * height + 4) // 5",
            "round(length * width * height / 5)",
        ),
        Bug(Category.WRONG_VARIABLE, "for most, cents in bands", "for most, cents in tariff"),
        Bug(Category.MISSING_EDGE_CASE, "sorted(units, reverse=True)", "reversed(units)"),
    ],
)
