from datetime import date
from decimal import Decimal

import pytest
from tallybook import AccountError, AccountType, CacheInfo, Money

MAIN = "Assets:Bank:Main"
EURO = "Assets:Bank:Euro"
CASH = "Assets:Cash"
CARD = "Liabilities:Card"
LOAN = "Liabilities:Loan"
CAPITAL = "Equity:Capital"
SALES = "Income:Sales"
RENT = "Expenses:Office:Rent"


def usd(amount):
    return Money.of(amount, "USD")


def eur(amount):
    return Money.of(amount, "EUR")


def jan(day):
    return date(2024, 1, day)


def mar(day):
    return date(2024, 3, day)


def test_natural_signs(books, post):
    post(jan(2), CASH, CAPITAL, 1)
    post(jan(2), RENT, CARD, 2)
    post(jan(2), MAIN, SALES, 4)
    assert [books.balances.book(kind.value) for kind in AccountType] == [
        usd(n) for n in (5, 2, 1, 4, 2)
    ]


def test_balance_includes_its_day(books, post):
    post(jan(10), CASH, SALES, 5)
    assert [books.balances.book(CASH, jan(day)) for day in (9, 10)] == [usd(0), usd(5)]


def test_group_adds_book_values(books, post):
    post(jan(2), EURO, SALES, 10, "EUR")
    post(jan(2), MAIN, SALES, 1)
    assert books.balances.book("Assets:Bank") == usd(12)


def test_leaf_ignores_a_longer_name(books, post):
    books.chart.open("Assets:Cashbox")
    post(jan(2), "Assets:Cashbox", SALES, 8)
    assert books.balances.book(CASH) == usd(0)


def test_native_balance(books, post):
    post(jan(2), EURO, LOAN, 10, "EUR")
    post(jan(4), LOAN, EURO, 3, "EUR")
    assert (books.balances.native(LOAN, jan(3)), books.balances.native(LOAN)) == (eur(10), eur(7))


def test_native_needs_a_leaf(books):
    with pytest.raises(AccountError):
        books.balances.native("Assets")


def test_market_value_follows_new_quotes(books, post):
    post(jan(2), EURO, SALES, 10, "EUR")
    post(jan(2), MAIN, SALES, 1)
    assert books.balances.market("Assets", jan(9)) == usd(12)
    books.rates.set("EUR", jan(8), Decimal("1.4"))
    assert books.balances.market("Assets", jan(9)) == usd(15)


def test_activity_includes_both_ends(books, post):
    for day in (1, 2, 4, 8):
        post(jan(day), CASH, SALES, day)
    assert books.balances.activity("Income", jan(2), jan(4)) == usd(6)


def test_activity_of_a_foreign_leaf_is_in_base(books, post):
    post(jan(2), EURO, SALES, 10, "EUR")
    assert books.balances.activity(EURO, jan(1), jan(31)) == usd(11)


def test_cache_counts(books):
    for path in (CASH, CASH, "Assets", CASH, CASH):
        books.balances.book(path)
    assert books.balances.cache_info() == CacheInfo(hits=3, misses=2, size=2)


def test_entry_keeps_unaffected_results(books, post):
    books.balances.book(CASH, jan(4))
    books.balances.book(MAIN)
    books.balances.book(CASH)
    post(jan(5), CASH, SALES, 1)
    assert books.balances.cache_info() == CacheInfo(hits=0, misses=3, size=2)


def test_same_day_entry_refreshes_balance(books, post):
    assert books.balances.book(CASH, jan(5)) == usd(0)
    post(jan(5), CASH, SALES, 2)
    assert books.balances.book(CASH, jan(5)) == usd(2)


def test_backdated_entry_refreshes_later_balances(books, post):
    assert books.balances.book(SALES, mar(5)) == usd(0)
    post(jan(5), CASH, SALES, 2)
    assert books.balances.book(SALES, mar(5)) == usd(2)


def test_entry_refreshes_every_ancestor(books, post):
    groups = ("Assets:Bank", "Assets", "Expenses:Office", "Expenses")
    assert [books.balances.book(path) for path in groups] == [usd(0)] * 4
    post(jan(5), RENT, MAIN, 2)
    assert [books.balances.book(path) for path in groups] == [usd(-2), usd(-2), usd(2), usd(2)]


def test_reversal_refreshes_balances(books, post):
    post(jan(5), MAIN, SALES, 6)
    assert books.balances.book("Assets") == usd(6)
    books.postings.reverse(1)
    assert books.balances.book("Assets") == usd(0)
