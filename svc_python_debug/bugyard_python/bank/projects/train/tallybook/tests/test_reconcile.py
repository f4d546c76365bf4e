from datetime import date
from decimal import Decimal

import pytest
from tallybook import AccountError, BankLine, Draft, Line, Money, Reconciliation

MAIN = "Assets:Bank:Main"
EURO = "Assets:Bank:Euro"
CARD = "Liabilities:Card"
LOAN = "Liabilities:Loan"
SALES = "Income:Sales"
RENT = "Expenses:Office:Rent"
TRAVEL = "Expenses:Travel"


def usd(amount):
    return Money.of(amount, "USD")


def eur(amount):
    return Money.of(amount, "EUR")


def jan(day):
    return date(2024, 1, day)


def waiting(books, path):
    return [movement.entry.number for movement in books.bank.outstanding(path)]


def test_match_clears_postings(books, post):
    post(jan(5), MAIN, SALES, 10)
    post(jan(6), RENT, MAIN, 4)
    known, fee = BankLine(jan(6), usd(10)), BankLine(jan(6), usd(-1))
    assert books.bank.match(MAIN, [fee, known]) == Reconciliation(((known, 1),), (fee,))
    assert waiting(books, MAIN) == [2]


def test_default_window_is_three_days(books, post):
    post(jan(10), MAIN, SALES, 10)
    lines = [BankLine(jan(day), usd(10)) for day in (6, 14, 13)]
    assert books.bank.match(MAIN, lines).matched == ((lines[2], 1),)


def test_custom_window(books, post):
    post(jan(10), MAIN, SALES, 2)
    lines = [BankLine(jan(day), usd(2)) for day in (9, 10)]
    assert books.bank.match(MAIN, lines, window=0).unmatched == (lines[0],)


def test_nearest_posting_wins(books, post):
    for day in (8, 11, 12):
        post(jan(day), MAIN, SALES, 3)
    books.bank.match(MAIN, [BankLine(jan(10), usd(3))])
    assert waiting(books, MAIN) == [1, 3]


def test_tie_goes_to_book_order(books, post):
    for day in (11, 9):
        post(jan(day), MAIN, SALES, 3)
    books.bank.match(MAIN, [BankLine(jan(10), usd(3))])
    assert waiting(books, MAIN) == [1]


def test_outstanding_is_in_book_order(books, post):
    for day in (20, 4, 12):
        post(jan(day), TRAVEL, CARD, day)
    assert waiting(books, CARD) == [2, 3, 1]


def test_posting_clears_once(books, post):
    post(jan(5), TRAVEL, CARD, 8)
    line = BankLine(jan(5), usd(8))
    assert books.bank.match(CARD, [line, line]) == Reconciliation(((line, 1),), (line,))


def test_each_side_of_a_transfer_clears_alone(books, post):
    post(jan(5), CARD, MAIN, 8)
    books.bank.match(MAIN, [BankLine(jan(5), usd(-8))])
    assert (waiting(books, MAIN), waiting(books, CARD)) == ([], [1])


def test_foreign_transfer_matches_on_both_sides(books, post):
    post(jan(5), EURO, LOAN, 20, "EUR")
    line = BankLine(jan(7), eur(20))
    assert [books.bank.match(path, [line]).unmatched for path in (EURO, LOAN)] == [(), ()]


def test_two_deposits_in_one_entry(books):
    books.postings.post(
        Draft(jan(5), "Cheques", (Line(MAIN, usd(1)), Line(MAIN, usd(2)), Line(SALES, usd(-3))))
    )
    books.bank.match(MAIN, [BankLine(jan(5), usd(2))])
    assert [m.posting.amount for m in books.bank.outstanding(MAIN)] == [usd(1)]


def test_reversed_posting_drops_out(books, post):
    post(jan(5), MAIN, SALES, 8)
    books.postings.reverse(1)
    assert waiting(books, MAIN) == []


def test_reversal_of_cleared_posting_is_outstanding(books, post):
    post(jan(5), CARD, MAIN, 8)
    books.bank.match(MAIN, [BankLine(jan(5), usd(-8))])
    books.postings.reverse(1, jan(9))
    assert (waiting(books, MAIN), waiting(books, CARD)) == ([2], [])


def test_revaluation_is_never_outstanding(books, post):
    post(jan(5), EURO, SALES, 8, "EUR")
    books.rates.set("EUR", jan(30), Decimal(2))
    books.closing.close()
    assert waiting(books, EURO) == [1]


def test_reconciling_needs_a_leaf(books):
    with pytest.raises(AccountError):
        books.bank.outstanding("Assets:Bank")
    with pytest.raises(AccountError):
        books.bank.match("Assets:Bank", [])
