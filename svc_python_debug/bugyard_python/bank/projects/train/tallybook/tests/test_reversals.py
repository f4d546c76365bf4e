from datetime import date
from decimal import Decimal

import pytest
from tallybook import AccountError, Entry, EntryError, Kind, Money, Period, PeriodError, Posting

MAIN = "Assets:Bank:Main"
EURO = "Assets:Bank:Euro"
CASH = "Assets:Cash"
CAPITAL = "Equity:Capital"
SALES = "Income:Sales"


def usd(amount):
    return Money.of(amount, "USD")


def eur(amount):
    return Money.of(amount, "EUR")


def jan(day):
    return date(2024, 1, day)


def mar(day):
    return date(2024, 3, day)


def test_reversal_mirrors_the_entry(books, post):
    post(jan(7), CASH, SALES, 9)
    postings = (Posting(CASH, usd(-9), usd(-9)), Posting(SALES, usd(9), usd(9)))
    assert books.postings.reverse(1) == Entry(
        2, jan(7), "Reversal of #1", postings, Kind.REGULAR, 1
    )


def test_reversal_is_linked(books, post):
    post(jan(7), CASH, SALES, 9)
    assert books.journal.reversal_of(1) is None
    reversal = books.postings.reverse(1, jan(8))
    assert (books.journal.reversal_of(1), books.journal.reversal_of(2)) == (reversal, None)


def test_reversal_keeps_original_values(books, post):
    post(jan(7), EURO, SALES, 10, "EUR")
    books.rates.set("EUR", jan(8), Decimal(2))
    assert books.postings.reverse(1, jan(9)).postings[0] == Posting(EURO, eur(-10), usd(-11))


def test_reversal_of_closed_entry_lands_on_first_open_day(books, post):
    post(jan(7), CASH, CAPITAL, 9)
    books.closing.close_through(Period(2024, 2))
    assert books.postings.reverse(1).on == mar(1)


def test_reversal_of_future_entry_keeps_its_day(books, post):
    post(mar(7), CASH, SALES, 9)
    assert books.postings.reverse(1).on == mar(7)


def test_reversal_cannot_precede_entry(books, post):
    post(jan(7), CASH, SALES, 9)
    with pytest.raises(EntryError):
        books.postings.reverse(1, jan(6))


def test_reversal_needs_an_open_day(books, post):
    post(jan(7), CASH, SALES, 9)
    books.closing.close()
    with pytest.raises(PeriodError):
        books.postings.reverse(1, jan(31))


def test_entry_is_reversed_once(books, post):
    post(jan(7), CASH, SALES, 9)
    books.postings.reverse(1)
    with pytest.raises(EntryError):
        books.postings.reverse(1)
    with pytest.raises(EntryError):
        books.postings.reverse(2)


def test_closing_entry_cannot_be_reversed(books, post):
    post(jan(7), CASH, SALES, 9)
    books.closing.close()
    with pytest.raises(EntryError):
        books.postings.reverse(2)


def test_reversal_respects_archiving(books, post):
    post(jan(7), CASH, SALES, 9)
    post(jan(8), MAIN, CASH, 9)
    books.archive(CASH)
    with pytest.raises(AccountError):
        books.postings.reverse(2)


def test_reversal_in_later_month_lowers_its_profit(books, post):
    post(jan(7), CASH, SALES, 30)
    books.closing.close()
    books.postings.reverse(1)
    assert books.closing.close().profit == usd(-30)
