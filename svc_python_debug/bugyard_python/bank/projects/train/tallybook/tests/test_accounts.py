from datetime import date
from decimal import Decimal

import pytest
from tallybook import Account, AccountError, AccountType, Ledger, Period

MAIN = "Assets:Bank:Main"
EURO = "Assets:Bank:Euro"
CASH = "Assets:Cash"
CARD = "Liabilities:Card"
LOAN = "Liabilities:Loan"
SALES = "Income:Sales"


def jan(day):
    return date(2024, 1, day)


def mar(day):
    return date(2024, 3, day)


def paths(accounts):
    return [account.path for account in accounts]


def test_new_chart_has_system_leaves():
    chart = Ledger("CHF", Period(2024, 1)).chart
    assert paths(chart.leaves()) == ["Equity:Retained", "Income:Exchange", "Expenses:Rounding"]
    assert chart.get("Assets") == Account("Assets", AccountType.ASSETS, "CHF", True, False)


def test_open_creates_groups(books):
    leaf = books.chart.open("Liabilities:Tax:Vat", "GBP")
    assert leaf == Account("Liabilities:Tax:Vat", AccountType.LIABILITIES, "GBP", False, False)
    assert books.chart.get("Liabilities:Tax") == Account(
        "Liabilities:Tax", AccountType.LIABILITIES, "USD", group=True
    )


def test_name_and_depth(books):
    assert (books.chart.get(MAIN).name, books.chart.get(MAIN).depth) == ("Main", 2)
    assert (books.chart.get("Income").name, books.chart.get("Income").depth) == ("Income", 0)


def test_malformed_paths(books):
    with pytest.raises(AccountError):
        books.chart.open("Assets::Till")
    with pytest.raises(AccountError):
        books.chart.open("Assets:Petty cash")


def test_existing_paths(books):
    with pytest.raises(AccountError):
        books.chart.open(CASH)
    with pytest.raises(AccountError):
        books.chart.open("Assets:Bank")


def test_unknown_root(books):
    with pytest.raises(AccountError):
        books.chart.open("Things:Desk")


def test_leaf_cannot_have_children(books):
    with pytest.raises(AccountError):
        books.chart.open("Assets:Cash:Till:Left")
    with pytest.raises(AccountError):
        books.chart.get("Assets:Cash:Till")


def test_only_monetary_accounts_are_foreign(books):
    with pytest.raises(AccountError):
        books.chart.open("Income:Export", "EUR")
    with pytest.raises(AccountError):
        books.chart.open("Equity:Abroad", "EUR")
    assert books.chart.open("Income:Export", "USD").currency == "USD"


def test_account_currency_must_be_known(books):
    with pytest.raises(AccountError):
        books.chart.open("Assets:Gold", "XAU")


def test_walk_is_depth_first(books):
    assert paths(books.chart.walk("Assets")) == ["Assets", "Assets:Bank", EURO, MAIN, CASH]


def test_walk_keeps_similar_names_apart(books):
    books.chart.open("Assets:Bank2")
    assert paths(books.chart.walk("Assets:Bank")) == ["Assets:Bank", EURO, MAIN]
    assert paths(books.chart.leaves("Assets")) == [EURO, MAIN, "Assets:Bank2", CASH]


def test_leaves_follow_argument_order(books):
    assert paths(books.chart.leaves("Liabilities", CASH)) == [CARD, LOAN, CASH]


def test_leaves_include_archived_ones(books):
    books.archive(CARD)
    assert paths(books.chart.leaves("Liabilities")) == [CARD, LOAN]


def test_walk_unknown_account(books):
    with pytest.raises(AccountError):
        books.chart.walk("Assets:Nope")


def test_archive_and_restore(books, post):
    assert books.archive(CASH).archived is True
    with pytest.raises(AccountError):
        post(jan(2), CASH, SALES, 5)
    assert books.restore(CASH).archived is False
    assert post(jan(2), CASH, SALES, 5).number == 1


def test_archive_needs_zero_balance(books, post):
    post(mar(2), CASH, SALES, 5)
    with pytest.raises(AccountError):
        books.archive(CASH)


def test_archive_needs_zero_book_value(books, post):
    post(jan(2), EURO, SALES, 10, "EUR")
    books.rates.set("EUR", jan(3), Decimal(2))
    post(jan(3), CASH, EURO, 10, "EUR")
    with pytest.raises(AccountError):
        books.archive(EURO)


def test_archive_needs_zero_native_balance(books, post):
    post(jan(2), EURO, SALES, 10, "EUR")
    books.rates.set("EUR", jan(3), Decimal("2.2"))
    post(jan(3), CASH, EURO, 5, "EUR")
    with pytest.raises(AccountError):
        books.archive(EURO)


def test_groups_and_system_leaves_stay(books):
    with pytest.raises(AccountError):
        books.archive("Assets:Bank")
    with pytest.raises(AccountError):
        books.restore("Assets:Bank")
    with pytest.raises(AccountError):
        books.archive("Expenses:Rounding")


def test_ledgers_share_nothing(books, post):
    post(jan(2), CASH, SALES, 5)
    other = Ledger("USD", Period(2024, 1))
    assert (len(other.journal), other.chart.leaves("Assets")) == (0, [])
