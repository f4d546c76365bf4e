"""Sort what customers still owe into age buckets.

An invoice is `(customer, due_day, cents)` and a payment `(customer, day, cents)`, with positive
amounts. Payments after `today` are ignored. A customer's other payments settle that customer's
invoices in order of due day, earliest first, even those not yet due. `limits` is a strictly
increasing list of days overdue (`today - due_day`). What is unpaid of an invoice goes in the first
bucket whose limit is at least its days overdue, or in one more bucket at the end if there is none.
Money paid beyond all invoices shows as a negative amount in the first bucket. Return a dict from
customer to the list of bucket totals, without customers whose buckets are all 0.
"""

from bisect import bisect_left
from random import Random

from bugyard_python.authoring import Bug, Category, Program


def paid_by_customer(payments: list[tuple[str, int, int]], today: int) -> dict[str, int]:
    paid: dict[str, int] = {}
    for customer, day, cents in payments:
        if day <= today:
            paid[customer] = paid.get(customer, 0) + cents
    return paid


def age_receivables(
    invoices: list[tuple[str, int, int]],
    payments: list[tuple[str, int, int]],
    today: int,
    limits: list[int],
) -> dict[str, list[int]]:
    credit = paid_by_customer(payments, today)
    empty = [0] * (len(limits) + 1)
    table: dict[str, list[int]] = {}
    for customer, due_day, cents in sorted(invoices):
        covered = min(cents, credit.get(customer, 0))
        credit[customer] = credit.get(customer, 0) - covered
        buckets = table.setdefault(customer, list(empty))
        buckets[bisect_left(limits, today - due_day)] += cents - covered
    for customer, spare in credit.items():
        table.setdefault(customer, empty.copy())[0] -= spare
    return {customer: row for customer, row in table.items() if any(row)}


def make_input(rng: Random) -> tuple[object, ...]:
    invoices, payments = (
        [
            (
                rng.choice(["acme", "acme", "bolt", "cog"]),
                rng.randrange(0, 70, 10),
                rng.choice([10, 20, 30, 45]),
            )
            for _ in range(rng.randint(0, most))
        ]
        for most in (5, 4)
    )
    return (
        invoices,
        payments,
        rng.choice([30, 40, 41, 60]),
        sorted(rng.sample([0, 10, 20, 30], rng.randint(0, 3))),
    )


PROGRAM = Program(
    entry=age_receivables,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(Category.WRONG_VARIABLE, "list(empty)", "empty"),
        Bug(Category.MISSING_EDGE_CASE, "in sorted(invoices):", "in invoices:"),
        Bug(Category.WRONG_RETURN, "if any(row)}", "if sum(row) > 0}"),
    ],
)
