"""Find the most that a holiday flat can earn, as its season grows longer.

An offer is `(start, end, pay)`, integers with `start < end`; pay may be zero or negative. Accepted
offers must not clash: the next may start no earlier than `cleaning` (0 or more) days after the
previous one's `end`. For each day in `horizons`, in order, return the highest total pay from
offers that end on or before that day. Accepting none earns 0.
"""

from bisect import bisect_right
from random import Random

from bugyard_python.authoring import Bug, Category, Program, Slow


def best_rental_income(
    offers: list[tuple[int, int, int]], cleaning: int, horizons: list[int]
) -> list[int]:
    ordered = sorted(offers, key=lambda offer: offer[1])
    ends = [offer[1] for offer in ordered]
    best = [0]
    for start, _, pay in ordered:
        earlier = bisect_right(ends, start - cleaning)
        best.append(max(best[-1], best[earlier] + pay))
    incomes = []
    for horizon in horizons:
        incomes.append(best[bisect_right(ends, horizon)])
    return incomes


def compare_all_offers(
    offers: list[tuple[int, int, int]], cleaning: int, horizons: list[int]
) -> list[int]:
    chains: list[tuple[int, int]] = []
    for start, end, pay in sorted(offers):
        before = 0
        for finish, total in chains:
            if finish + cleaning <= start and total > before:
                before = total
        chains.append((end, before + pay))
    incomes = []
    for horizon in horizons:
        totals = [total for finish, total in chains if finish <= horizon]
        incomes.append(max([0, *totals]))
    return incomes


def make_input(rng: Random) -> tuple[object, ...]:
    starts = [rng.randint(0, 11) for _ in range(rng.randint(0, 7))]
    offers = [(start, start + rng.randint(1, 5), rng.randint(-2, 12)) for start in starts]
    return offers, rng.randint(0, 2), [rng.randint(2, 16) for _ in range(rng.randint(1, 4))]


def make_large_input(rng: Random) -> tuple[object, ...]:
    starts = [rng.randrange(100_000) for _ in range(11_000)]
    return (
        [(start, start + rng.randint(1, 400), rng.randint(1, 900)) for start in starts],
        2,
        [rng.randrange(100_000) for _ in range(8000)],
    )


PROGRAM = Program(
    entry=best_rental_income,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(
            Category.WRONG_VARIABLE,
            "max(best[-1], best[earlier] + pay)",
            "max(best[earlier], best[earlier] + pay)",
        ),
        Bug(Category.WRONG_VARIABLE, "key=lambda offer: offer[1]", "key=lambda offer: offer[0]"),
        Bug(
            Category.OFF_BY_ONE,
            "bisect_right(ends, horizon)",
            "bisect_right(ends, horizon - cleaning)",
        ),
    ],
    slow=Slow(compare_all_offers, make_large_input),
)
