"""Split an amount of cents in proportion to weights, losing none.

Weights are integers, 0 or more. Each party first gets its exact share of the absolute amount,
rounded down. The cents left over go one each to the parties whose shares lost the largest
fraction; ties go to the larger weight and then to the earlier party. For a negative amount every
share is then negated. Return the shares in the order of `weights`. If all weights are 0 they count
as equal. Raises ValueError if `weights` is empty.
"""

from random import Random

from bugyard_python.authoring import Bug, Category, Program


def allocate_cents(amount: int, weights: list[int]) -> list[int]:
    if not weights:
        raise ValueError("nobody to pay")
    if amount < 0:
        return [-share for share in allocate_cents(-amount, weights)]
    total = sum(weights)
    if total == 0:
        return allocate_cents(amount, [1] * len(weights))
    shares = [amount * weight // total for weight in weights]
    lost = [amount * weight % total for weight in weights]
    order = sorted(range(len(weights)), key=lambda i: (-lost[i], -weights[i]))
    for index in order[: amount - sum(shares)]:
        shares[index] += 1
    return shares


def make_input(rng: Random) -> tuple[object, ...]:
    pool = rng.choice([[0], [1, 3], [1, 3, 5], [1, 4, 7], [0, 1, 2, 3], [0, 1, 2, 5, 10]])
    return rng.choice(
        [rng.randint(-2, 2), rng.randint(-40, 90), rng.randint(-40, 90), rng.randint(3, 50)]
    ), rng.choices(pool, k=rng.choice([0, 1, 2, 2, 2, 3, 3, 4, 4, 4, 5, 6]))


PROGRAM = Program(
    entry=allocate_cents,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(
            Category.RECURSION,
            "[-share for share in allocate_cents(-amount, weights)]",
            "allocate_cents(-amount, weights)",
        ),
        Bug(
            Category.MISSING_EDGE_CASE,
            "allocate_cents(amount, [1] * len(weights))",
            "[amount // len(weights)] * len(weights)",
        ),
        Bug(
            Category.TYPE_ERROR,
            "[amount * weight // total for",
            "[round(amount * weight / total) for",
        ),
    ],
)
