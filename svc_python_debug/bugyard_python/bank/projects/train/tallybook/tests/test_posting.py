from datetime import date
from decimal import Decimal

import pytest
from tallybook import (
    AccountError,
    Draft,
    Entry,
    EntryError,
    Kind,
    Line,
    Money,
    Posting,
    RateError,
    UnbalancedError,
    transfer,
)

MAIN = "Assets:Bank:Main"
EURO = "Assets:Bank:Euro"
CASH = "Assets:Cash"
CARD = "Liabilities:Card"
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


def mar(day):
    return date(2024, 3, day)


def draft(*lines):
    return Draft(jan(5), "memo", lines)


def sale(amount, key=None):
    return transfer(jan(5), "Sale", CASH, SALES, usd(amount), key)


def test_entry_fields(books):
    postings = (Posting(CASH, usd(7), usd(7)), Posting(SALES, usd(-7), usd(-7)))
    assert books.postings.post(sale(7)) == Entry(1, jan(5), "Sale", postings, Kind.REGULAR, None)


def test_entries_are_numbered_in_order(books, post):
    entries = [post(jan(day), CASH, SALES, 1) for day in (9, 3, 5)]
    assert [books.journal.get(number) for number in (1, 2, 3)] == entries
    assert [entry.number for entry in entries] == [1, 2, 3]


def test_unknown_entry_numbers(books, post):
    post(jan(2), CASH, SALES, 1)
    with pytest.raises(EntryError):
        books.journal.get(0)
    with pytest.raises(EntryError):
        books.journal.get(2)


def test_too_few_lines(books):
    with pytest.raises(EntryError):
        books.postings.post(draft())
    with pytest.raises(EntryError) as caught:
        books.postings.post(draft(Line(CASH, usd(1))))
    assert caught.type is EntryError


def test_zero_line(books):
    with pytest.raises(EntryError):
        books.postings.post(sale(0))


def test_only_known_leaves_take_postings(post):
    with pytest.raises(AccountError):
        post(jan(2), "Assets:Bank", SALES, 1)
    with pytest.raises(AccountError):
        post(jan(2), CASH, "Income:Tips", 1)


def test_base_lines_must_balance_exactly(books):
    with pytest.raises(UnbalancedError, match=r"off by 0\.01 USD"):
        books.postings.post(draft(Line(CASH, usd("1.01")), Line(SALES, usd(-1))))


def test_foreign_lines_must_balance_exactly(books):
    with pytest.raises(UnbalancedError, match=r"off by -0\.01 EUR"):
        books.postings.post(draft(Line(EURO, eur(1)), Line(SALES, eur("-1.01"))))


def test_foreign_leaf_keeps_its_currency(post):
    assert post(jan(2), EURO, SALES, 10, "EUR").postings == (
        Posting(EURO, eur(10), usd(11)),
        Posting(SALES, usd(-11), usd(-11)),
    )


def test_foreign_leaf_refuses_other_currencies(post):
    with pytest.raises(AccountError):
        post(jan(2), EURO, SALES, 10)
    with pytest.raises(AccountError):
        post(jan(2), EURO, SALES, 10, "JPY")


def test_base_leaf_takes_any_currency(post):
    assert post(jan(2), TRAVEL, CARD, 1000, "JPY").postings[0] == Posting(TRAVEL, usd(7), usd(7))


def test_posting_needs_a_rate(books, post):
    with pytest.raises(RateError):
        post(mar(2), EURO, SALES, 10, "EUR")
    assert len(books.journal) == 0


def test_posting_uses_a_quote_added_since(books, post):
    post(jan(12), EURO, SALES, 10, "EUR")
    books.rates.set("EUR", jan(11), Decimal("1.5"))
    assert post(jan(12), EURO, SALES, 10, "EUR").postings[0].value == usd(15)
    assert books.journal.get(1).postings[0].value == usd(11)


def test_own_rate_overrides_the_table(books):
    entry = books.postings.post(draft(Line(EURO, eur(100), Decimal("0.95")), Line(MAIN, usd(-95))))
    assert entry.postings == (Posting(EURO, eur(100), usd(95)), Posting(MAIN, usd(-95), usd(-95)))


def test_own_rate_must_be_positive(books):
    with pytest.raises(RateError):
        books.postings.post(draft(Line(EURO, eur(1), Decimal(0)), Line(MAIN, usd(-1))))


def test_own_rate_needs_a_foreign_amount(books):
    with pytest.raises(RateError):
        books.postings.post(draft(Line(CASH, usd(1), Decimal(1)), Line(MAIN, usd(-1))))


def test_residue_goes_to_rounding(books):
    entry = books.postings.post(draft(Line(EURO, eur(10)), Line(MAIN, usd("-11.01"))))
    assert entry.postings[2:] == (Posting("Expenses:Rounding", usd("0.01"), usd("0.01")),)


def test_one_foreign_line_allows_one_cent(books):
    with pytest.raises(UnbalancedError, match=r"off by -0\.02 USD"):
        books.postings.post(draft(Line(EURO, eur(10)), Line(MAIN, usd("-11.02"))))


def test_two_foreign_lines_allow_two_cents(books):
    lines = Line(EURO, eur(10)), Line(TRAVEL, eur(20))
    assert books.postings.preview(draft(*lines, Line(MAIN, usd("-32.98"))))[3].value == usd("-0.02")
    with pytest.raises(UnbalancedError):
        books.postings.preview(draft(*lines, Line(MAIN, usd("-32.97"))))


def test_split_in_one_currency_can_leave_a_residue(books):
    books.postings.post(
        draft(Line(RENT, eur("0.05")), Line(TRAVEL, eur("0.05")), Line(EURO, eur("-0.10")))
    )
    assert books.balances.book("Expenses:Rounding") == usd("-0.01")


def test_preview_records_nothing(books):
    assert [posting.value for posting in books.postings.preview(sale(3, "k"))] == [usd(3), usd(-3)]
    assert books.postings.post(sale(4, "k")).number == 1


def test_batch_posts_equal_drafts_twice(books):
    assert [entry.number for entry in books.postings.post_all([sale(2), sale(2)])] == [1, 2]


def test_batch_is_all_or_nothing(books):
    with pytest.raises(EntryError):
        books.postings.post_all([sale(2), sale(0)])
    assert len(books.journal) == 0


def test_refused_batch_leaves_balances_alone(books):
    bad = transfer(jan(6), "Tip", CASH, "Income:Tips", usd(1))
    with pytest.raises(AccountError):
        books.postings.post_all([sale(8), sale(9), bad])
    assert books.balances.book(CASH) == usd(0)


def test_refused_batch_leaves_keys_free(books):
    books.postings.post(sale(1, "a"))
    with pytest.raises(EntryError):
        books.postings.post_all([sale(2, "b"), sale(3, "a")])
    assert books.postings.post(sale(4, "b")).number == 2


def test_batch_cannot_repeat_a_key(books):
    with pytest.raises(EntryError):
        books.postings.post_all([sale(2, "a"), sale(2, "a")])


def test_batch_mixes_old_and_new_keys(books):
    books.postings.post(sale(1, "a"))
    assert [e.number for e in books.postings.post_all([sale(2, "b"), sale(1, "a")])] == [2, 1]


def test_key_makes_posting_repeatable(books):
    assert books.postings.post(sale(2, "a")) == books.postings.post(sale(2, "a"))
    assert len(books.journal) == 1


def test_key_belongs_to_one_draft(books):
    books.postings.post(sale(2, "a"))
    with pytest.raises(EntryError):
        books.postings.post(sale(3, "a"))


def test_key_replays_after_closing(books):
    entry = books.postings.post(sale(6, "a"))
    books.closing.close()
    assert books.postings.post(sale(6, "a")) == entry


def test_key_replays_after_archiving(books, post):
    entry = post(jan(3), TRAVEL, CARD, 4, key="trip")
    post(jan(4), CARD, MAIN, 4)
    books.archive(CARD)
    assert post(jan(3), TRAVEL, CARD, 4, key="trip") == entry


def test_key_replays_after_a_new_rate(books):
    lines = Line(EURO, eur(10)), Line(MAIN, usd(-11))
    entry = books.postings.post(Draft(jan(5), "Exchange", lines, "fx"))
    books.rates.set("EUR", jan(5), Decimal(2))
    assert books.postings.post(Draft(jan(5), "Exchange", lines, "fx")) == entry


def test_old_batch_replays_with_a_new_draft(books):
    books.postings.post(sale(5, "jan"))
    books.closing.close()
    new = transfer(feb(2), "Sale", CASH, SALES, usd(1), "feb")
    assert [e.number for e in books.postings.post_all([sale(5, "jan"), new])] == [1, 3]


def test_listener_sees_fresh_balances(books, post):
    seen = []
    books.journal.subscribe(lambda entry: seen.append((entry.number, books.balances.book(CASH))))
    post(jan(2), CASH, SALES, 3)
    post(jan(2), CASH, SALES, 4)
    assert seen == [(1, usd(3)), (2, usd(7))]


def test_movements_are_in_book_order(books, post):
    for day in (9, 3, 9, 1):
        post(jan(day), CASH, SALES, day)
    assert [m.entry.number for m in books.journal.movements(CASH)] == [4, 2, 1, 3]
    assert [m.position for m in books.journal.movements(SALES, jan(3), jan(3))] == [1]
