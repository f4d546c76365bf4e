from datetime import date
from decimal import Decimal

import pytest
from tallybook import (
    AccountError,
    AccountStatement,
    BalanceSheet,
    Money,
    PeriodError,
    Section,
    StatementLine,
    TrialBalance,
)

MAIN = "Assets:Bank:Main"
EURO = "Assets:Bank:Euro"
CASH = "Assets:Cash"
CARD = "Liabilities:Card"
CAPITAL = "Equity:Capital"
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


@pytest.fixture
def reports(books, post):
    post(jan(1), MAIN, CAPITAL, 100)
    post(jan(10), EURO, SALES, 50, "EUR")
    post(jan(15), RENT, MAIN, 30)
    post(jan(20), TRAVEL, CARD, 5)
    return books.statements


def test_trial_balance(reports):
    assert reports.trial_balance(jan(15)) == TrialBalance(
        ((EURO, usd(55)), (MAIN, usd(70)), (RENT, usd(30))),
        ((CAPITAL, usd(100)), (SALES, usd(55))),
        usd(155),
    )


def test_overdrawn_asset_is_a_credit(books, post):
    post(jan(2), CARD, CASH, "0.01")
    assert books.statements.trial_balance(jan(2)) == TrialBalance(
        ((CARD, usd("0.01")),), ((CASH, usd("0.01")),), usd("0.01")
    )


def test_trial_balance_shows_archived_leaves(books, post):
    post(jan(2), CASH, CAPITAL, 9)
    post(jan(8), MAIN, CASH, 9)
    books.archive(CASH)
    assert books.statements.trial_balance(jan(5)).debits == ((CASH, usd(9)),)


def test_income_statement(reports):
    report = reports.income_statement(jan(1), jan(31))
    assert report.income == Section(usd(55), ((SALES, usd(55)),))
    assert report.expenses == Section(
        usd(35), (("Expenses:Office", usd(30)), (RENT, usd(30)), (TRAVEL, usd(5)))
    )
    assert report.profit == usd(20)


def test_income_statement_depth(reports):
    assert reports.income_statement(jan(15), jan(15), depth=1).expenses == Section(
        usd(30), (("Expenses:Office", usd(30)),)
    )
    assert reports.income_statement(jan(1), jan(15), depth=0).income == Section(usd(55), ())


def test_income_statement_survives_closing(books, reports):
    books.closing.close()
    assert reports.income_statement(jan(1), jan(31)).profit == usd(20)


def test_income_statement_survives_reopening(books, reports):
    books.closing.close()
    books.closing.reopen()
    assert reports.income_statement(jan(1), jan(31)).profit == usd(20)


def test_income_statement_shows_exchange_gains(books, reports):
    books.rates.set("EUR", jan(31), Decimal("1.2"))
    books.closing.close()
    assert reports.income_statement(jan(31), feb(5)).income.rows == (("Income:Exchange", usd(5)),)


def test_ranges_run_forwards(reports):
    with pytest.raises(PeriodError):
        reports.income_statement(jan(2), jan(1))
    with pytest.raises(PeriodError):
        reports.account_statement(MAIN, jan(2), jan(1))


def test_balance_sheet(reports):
    assert reports.balance_sheet(jan(31)) == BalanceSheet(
        Section(usd(125), (("Assets:Bank", usd(125)), (EURO, usd(55)), (MAIN, usd(70)))),
        Section(usd(5), ((CARD, usd(5)),)),
        Section(usd(100), ((CAPITAL, usd(100)),)),
        usd(20),
    )


def test_balance_sheet_depth(reports):
    assert reports.balance_sheet(jan(10), depth=1).assets.rows == (("Assets:Bank", usd(155)),)
    sheet = reports.balance_sheet(jan(31), depth=0)
    assert (sheet.liabilities.rows, sheet.equity.rows) == ((), ())


def test_closing_moves_profit_into_equity(books, reports):
    assert reports.balance_sheet(feb(1)).unclosed == usd(20)
    books.closing.close()
    sheet = reports.balance_sheet(feb(1))
    assert (sheet.unclosed, sheet.equity.total) == (usd(0), usd(120))


def test_balance_sheet_follows_new_entries(reports, post):
    assert reports.balance_sheet(jan(25)).assets.total == usd(125)
    post(jan(22), MAIN, SALES, 10)
    assert reports.balance_sheet(jan(25)).assets.total == usd(135)


def test_past_balance_sheet_counts_archived_leaves(books, reports, post):
    post(jan(25), CARD, MAIN, 5)
    books.archive(CARD)
    assert reports.balance_sheet(jan(24)).liabilities.total == usd(5)


def test_account_statement(reports):
    assert reports.account_statement(MAIN, jan(2), jan(15)) == AccountStatement(
        usd(100), (StatementLine(3, jan(15), "memo", usd(-30), usd(70)),), usd(70)
    )


def test_statement_starting_on_an_entry(reports):
    report = reports.account_statement(CARD, jan(20), jan(20))
    assert (report.opening, report.lines[0].change, report.closing) == (usd(0), usd(5), usd(5))


def test_statement_puts_backdated_entries_in_place(reports, post):
    post(jan(5), MAIN, SALES, 1)
    lines = reports.account_statement(MAIN, jan(1), jan(31)).lines
    assert [(line.number, line.balance) for line in lines] == [
        (1, usd(100)),
        (5, usd(101)),
        (3, usd(71)),
    ]


def test_foreign_statement_skips_revaluation(books, reports):
    books.rates.set("EUR", jan(31), Decimal(2))
    books.closing.close()
    assert reports.account_statement(EURO, jan(10), feb(1)) == AccountStatement(
        eur(0), (StatementLine(2, jan(10), "memo", eur(50), eur(50)),), eur(50)
    )


def test_statement_needs_a_leaf(reports):
    with pytest.raises(AccountError):
        reports.account_statement("Assets", jan(1), jan(2))
