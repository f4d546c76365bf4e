"""Build the repayment table of a loan of `principal` cents.

Months are numbered from 1. Each month's interest is the opening balance times the yearly rate in
basis points, divided by 120,000, and rounded to the nearest cent with halves to even. The rate
starts at `rate`; `resets` maps a month to the rate from that month on. The borrower pays `payment`
plus `extras[month]`, if present, but never more than balance plus interest. Unpaid interest joins
the balance. In month `term` (1 or more) all that is owed is paid. Return `(month, interest, paid,
closing_balance)` tuples until the balance is 0, and none if `principal` is 0.
"""

from random import Random

from bugyard_python.authoring import Bug, Category, Program


def monthly_interest(balance: int, rate: int) -> int:
    cents, rest = divmod(balance * rate, 120_000)
    if rest > 60_000 or (rest == 60_000 and cents % 2 == 1):
        return cents + 1
    return cents


def loan_repayment_rows(
    principal: int,
    rate: int,
    payment: int,
    term: int,
    resets: dict[int, int],
    extras: dict[int, int],
) -> list[tuple[int, int, int, int]]:
    rows = []
    balance = principal
    for month in range(1, term + 1):
        if balance == 0:
            break
        rate = resets.get(month, rate)
        interest = monthly_interest(balance, rate)
        owed = balance + interest
        paid = owed if month == term else min(owed, payment + extras.get(month, 0))
        balance = owed - paid
        rows.append((month, interest, paid, balance))
    return rows


def make_input(rng: Random) -> tuple[object, ...]:
    resets = {rng.randint(1, 4): rng.choice([0, 600, 2400]) for _ in range(rng.randint(0, 2))}
    extras = {rng.randint(1, 5): rng.choice([50, 400]) for _ in range(rng.randint(0, 2))}
    return (
        rng.randint(0, 30) * 50,
        rng.choice([0, 600, 1200, 1200, 1200, 775]),
        rng.choice([0, 5, 100, 250, 400]),
        rng.randint(1, 6),
        resets,
        extras,
    )


PROGRAM = Program(
    entry=loan_repayment_rows,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(
            Category.TYPE_ERROR,
            "rate = resets.get(month, rate)",
            "rate = resets.get(month) or rate",
        ),
        Bug(
            Category.MISSING_EDGE_CASE,
            "rest > 60_000 or (rest == 60_000 and cents % 2 == 1)",
            "rest >= 60_000",
        ),
        Bug(Category.WRONG_VARIABLE, "min(owed, payment", "min(balance, payment"),
    ],
)
