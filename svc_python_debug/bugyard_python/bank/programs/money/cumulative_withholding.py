"""Work out the tax to withhold from each pay packet of a year.

`pays` holds the pay of the first periods, in order, of a year of `periods` periods. After `k`
periods the taxable pay is the pay so far less `allowance * k / periods`. `bands` holds
`(threshold, percent)` pairs with distinct thresholds of 0 or more, in any order. Each threshold is
scaled by `k / periods` too, and its percent applies to the taxable pay between it and the next
higher one (without limit for the highest); pay below every threshold is untaxed. The scaled
allowance and each scaled threshold are rounded down, and the tax to date is rounded down once,
after summing the bands.

A period withholds the tax to date less all that was withheld before, but no more than half its
pay, rounded down. A negative amount is a refund. Return the amount for each period.
"""

from random import Random

from bugyard_python.authoring import Bug, Category, Program


def banded_tax(taxable: int, bands: list[tuple[int, int]]) -> int:
    hundredths = 0
    for threshold, percent in reversed(bands):
        if taxable > threshold:
            hundredths += (taxable - threshold) * percent
            taxable = threshold
    return hundredths // 100


def cumulative_withholding(
    pays: list[int], periods: int, allowance: int, bands: list[tuple[int, int]]
) -> list[int]:
    earned = 0
    withheld = 0
    amounts = []
    for elapsed, pay in enumerate(pays, start=1):
        earned += pay
        scaled = [(limit * elapsed // periods, percent) for limit, percent in sorted(bands)]
        owed = banded_tax(earned - allowance * elapsed // periods, scaled)
        amount = min(owed - withheld, pay // 2)
        amounts.append(amount)
        withheld += amount
    return amounts


def make_input(rng: Random) -> tuple[object, ...]:
    periods = rng.choice([4, 6, 12])
    pays = [
        rng.choice([0, 75, 200, rng.randint(1, 900)])
        for _ in range(rng.randint(0, min(periods, 6)))
    ]
    bands = [
        (limit, rng.choice([10, 25, 40, 70, 90]))
        for limit in rng.sample([0, 250, 600, 1000, 2500], rng.choice([0, 1, 2, 2, 3, 3]))
    ]
    return pays, periods, rng.choice([0, 100, 500, 1000]), bands


PROGRAM = Program(
    entry=cumulative_withholding,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(Category.WRONG_VARIABLE, "withheld += amount", "withheld = owed"),
        Bug(
            Category.TYPE_ERROR, "allowance * elapsed // periods", "allowance // periods * elapsed"
        ),
        Bug(Category.MISSING_EDGE_CASE, "in sorted(bands)]", "in bands]"),
    ],
)
