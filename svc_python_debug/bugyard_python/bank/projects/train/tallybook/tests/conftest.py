from datetime import date
from decimal import Decimal

import pytest
from tallybook import Ledger, Money, Period, transfer


@pytest.fixture
def books():
    """Dollar books from January 2024, with the euro at 1.10 and the yen at 0.007."""
    ledger = Ledger("USD", Period(2024, 1))
    for path in (
        "Assets:Bank:Main",
        "Assets:Cash",
        "Liabilities:Card",
        "Equity:Capital",
        "Income:Sales",
        "Expenses:Office:Rent",
        "Expenses:Travel",
    ):
        ledger.chart.open(path)
    ledger.chart.open("Assets:Bank:Euro", "EUR")
    ledger.chart.open("Liabilities:Loan", "EUR")
    ledger.rates.set("EUR", date(2024, 1, 1), Decimal("1.10"))
    ledger.rates.set("JPY", date(2024, 1, 1), Decimal("0.007"))
    return ledger


@pytest.fixture
def post(books):
    """Post a transfer."""

    def run(on, debit, credit, amount, currency="USD", key=None):
        draft = transfer(on, "memo", debit, credit, Money.of(amount, currency), key)
        return books.postings.post(draft)

    return run
