from datetime import date
from decimal import Decimal

import pytest
from tallybook import Closure, Kind, Money, Period, PeriodError, Posting, RateError

MAIN = "Assets:Bank:Main"
EURO = "Assets:Bank:Euro"
CASH = "Assets:Cash"
CARD = "Liabilities:Card"
LOAN = "Liabilities:Loan"
CAPITAL = "Equity:Capital"
RETAINED = "Equity:Retained"
SALES = "Income:Sales"
RENT = "Expenses:Office:Rent"
TRAVEL = "Expenses:Travel"


def usd(amount):
    return Money.of(amount, "USD")


def eur(amount):
    return Money.of(amount, "EUR")


def jan(day):
    return date(2024, 1, day)


def feb(day):
    return date(2024, 2, day)


def values(entry):
    return [(posting.account, posting.value) for posting in entry.postings]


def test_closing_an_empty_month(books):
    assert books.closing.close() == Closure(Period(2024, 1), usd(0), usd(0), ())
    assert books.calendar.current == Period(2024, 2)


def test_closing_entry(books, post):
    post(jan(2), CASH, SALES, 50)
    post(jan(31), RENT, CASH, 20)
    (entry,) = books.closing.close().entries
    assert (entry.on, entry.memo, entry.kind) == (jan(31), "Closing 2024-01", Kind.CLOSING)
    assert values(entry) == [(SALES, usd(50)), (RENT, usd(-20)), (RETAINED, usd(-30))]
    assert [posting.amount for posting in entry.postings] == [usd(50), usd(-20), usd(-30)]


def test_loss_lowers_retained_earnings(books, post):
    post(jan(2), TRAVEL, CARD, 15)
    assert books.closing.close().profit == usd(-15)
    assert (books.balances.book(RETAINED), books.balances.book(TRAVEL)) == (usd(-15), usd(0))


def test_breaking_even_skips_retained_earnings(books, post):
    post(jan(2), TRAVEL, SALES, 15)
    assert values(books.closing.close().entries[0]) == [(SALES, usd(15)), (TRAVEL, usd(-15))]


def test_closing_ignores_later_entries(books, post):
    post(jan(2), CASH, SALES, 5)
    post(feb(1), CASH, SALES, 7)
    post(feb(1), EURO, CAPITAL, 7, "EUR")
    closure = books.closing.close()
    assert (closure.profit, closure.exchange_gain, books.balances.book(SALES)) == (
        usd(5),
        usd(0),
        usd(7),
    )


def test_closing_counts_similar_names_once(books, post):
    books.chart.open("Income:SalesOnline")
    post(jan(2), CASH, "Income:SalesOnline", 12)
    assert books.closing.close().profit == usd(12)


def test_revaluation_entry(books, post):
    post(jan(2), EURO, CAPITAL, 100, "EUR")
    books.rates.set("EUR", jan(31), Decimal("1.2"))
    entry = books.closing.close().entries[0]
    assert (entry.on, entry.memo, entry.kind) == (jan(31), "Revaluation 2024-01", Kind.REVALUATION)
    assert entry.postings == (
        Posting(EURO, eur(0), usd(10)),
        Posting("Income:Exchange", usd(-10), usd(-10)),
    )


def test_exchange_gain_is_part_of_profit(books, post):
    post(jan(2), EURO, SALES, 10, "EUR")
    books.rates.set("EUR", jan(20), Decimal("1.3"))
    closure = books.closing.close()
    assert (closure.exchange_gain, closure.profit) == (usd(2), usd(13))
    assert books.balances.book("Income") == usd(0)


def test_dearer_debt_is_a_loss(books, post):
    post(jan(2), MAIN, LOAN, 100, "EUR")
    books.rates.set("EUR", jan(20), Decimal("1.15"))
    closure = books.closing.close()
    assert (closure.exchange_gain, closure.profit) == (usd(-5), usd(-5))
    assert (books.balances.book(LOAN), books.balances.native(LOAN)) == (usd(115), eur(100))


def test_hedged_position_has_no_gain(books, post):
    post(jan(2), EURO, LOAN, 10, "EUR")
    books.rates.set("EUR", jan(20), Decimal(1))
    assert [values(e) for e in books.closing.close().entries] == [[(EURO, usd(-1)), (LOAN, usd(1))]]


def test_revaluation_builds_on_the_last_one(books, post):
    post(jan(2), EURO, CAPITAL, 10, "EUR")
    books.rates.set("EUR", jan(31), Decimal("1.5"))
    books.rates.set("EUR", feb(29), Decimal("1.4"))
    assert [c.exchange_gain for c in books.closing.close_through(Period(2024, 2))] == [
        usd(4),
        usd(-1),
    ]


def test_emptied_foreign_leaf_is_written_off(books, post):
    post(jan(2), EURO, CAPITAL, 10, "EUR")
    books.rates.set("EUR", jan(3), Decimal("1.6"))
    post(jan(3), MAIN, EURO, 10, "EUR")
    assert books.closing.close().exchange_gain == usd(5)
    assert books.archive(EURO).archived is True


def test_missing_rate_stops_closing(books, post):
    post(jan(2), EURO, SALES, 10, "EUR")
    with pytest.raises(RateError):
        books.closing.close_through(Period(2024, 3))
    assert (books.calendar.current, len(books.journal)) == (Period(2024, 2), 2)


def test_closing_can_be_retried_with_a_rate(books, post):
    books.closing.close()
    post(feb(1), EURO, CAPITAL, 10, "EUR")
    with pytest.raises(RateError):
        books.closing.close()
    books.rates.set("EUR", feb(28), Decimal(2))
    assert books.closing.close().period == Period(2024, 2)


def test_refused_closing_leaves_the_month_open(books, post):
    books.closing.close()
    post(feb(1), MAIN, LOAN, 3, "EUR")
    with pytest.raises(RateError):
        books.closing.close()
    assert post(feb(10), CASH, SALES, 1).number == 2


def test_close_through_a_closed_month_does_nothing(books):
    books.closing.close()
    assert books.closing.close_through(Period(2024, 1)) == []


def test_history_lists_closures_in_force(books):
    closures = books.closing.close_through(Period(2024, 3))
    books.closing.history().clear()
    books.closing.reopen()
    assert books.closing.history() == closures[:2]
    assert books.calendar.current == Period(2024, 3)


def test_nothing_to_reopen(books):
    with pytest.raises(PeriodError):
        books.closing.reopen()


def test_reopen_reverses_last_entry_first(books, post):
    post(jan(2), EURO, SALES, 10, "EUR")
    books.rates.set("EUR", jan(20), Decimal(2))
    books.closing.close()
    assert [(e.reverses, e.kind, e.on) for e in books.closing.reopen()] == [
        (3, Kind.CLOSING, jan(31)),
        (2, Kind.REVALUATION, jan(31)),
    ]
    assert (books.balances.book(EURO), books.balances.book(RETAINED)) == (usd(11), usd(0))


def test_reclosing_takes_in_late_entries(books, post):
    post(jan(2), CASH, SALES, 10)
    books.closing.close()
    books.closing.reopen()
    post(jan(3), RENT, CASH, 4)
    assert books.closing.close().profit == usd(6)
    assert books.balances.activity(SALES, jan(1), jan(31)) == usd(10)


def test_archived_leaf_is_still_swept(books, post):
    post(jan(2), TRAVEL, CASH, 10)
    books.postings.reverse(1, feb(2))
    books.archive(TRAVEL)
    assert [c.profit for c in books.closing.close_through(Period(2024, 2))] == [usd(-10), usd(10)]
