from datetime import date
from decimal import Decimal

import pytest
from tallybook import (
    AccountError,
    Money,
    Period,
    PeriodError,
    RateError,
    Schedule,
    ScheduleError,
    transfer,
)

MAIN = "Assets:Bank:Main"
CARD = "Liabilities:Card"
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


def lease(total, months, name="Lease", first=1):
    return Schedule(name, RENT, MAIN, total, Period(2024, first), months)


def memos(items):
    return [item.memo for item in items]


def test_instalments_fall_on_month_ends(books):
    books.schedules.add(lease(usd("0.05"), 2))
    assert books.schedules.pending("Lease") == [
        transfer(jan(31), "Lease 1/2", RENT, MAIN, usd("0.03")),
        transfer(feb(29), "Lease 2/2", RENT, MAIN, usd("0.02")),
    ]


def test_zero_shares_are_skipped(books):
    books.schedules.add(lease(usd("0.02"), 4))
    assert memos(books.schedules.pending("Lease")) == ["Lease 1/4", "Lease 2/4"]


def test_schedule_names_are_unique(books):
    books.schedules.add(lease(usd(1), 1))
    with pytest.raises(ScheduleError):
        books.schedules.add(lease(usd(2), 2))


def test_schedule_must_be_positive(books):
    with pytest.raises(ScheduleError):
        books.schedules.add(lease(usd(1), 0))
    with pytest.raises(ScheduleError):
        books.schedules.add(lease(usd(0), 1))


def test_schedule_starts_in_an_open_month(books):
    books.closing.close()
    with pytest.raises(PeriodError):
        books.schedules.add(lease(usd(1), 3))


def test_schedule_needs_postable_debit(books):
    books.archive(RENT)
    with pytest.raises(AccountError):
        books.schedules.add(lease(usd(1), 3))


def test_schedule_needs_postable_credit(books):
    books.archive(MAIN)
    with pytest.raises(AccountError):
        books.schedules.add(lease(usd(1), 3))


def test_unknown_schedule(books):
    with pytest.raises(ScheduleError):
        books.schedules.pending("Lease")
    with pytest.raises(ScheduleError):
        books.schedules.cancel("Lease")


def test_due_is_by_date_then_name(books):
    books.schedules.add(lease(usd(4), 2, "B"))
    books.schedules.add(lease(usd(4), 2, "A", first=2))
    assert [(name, d.on) for name, d in books.schedules.due(mar(30))] == [
        ("B", jan(31)),
        ("A", feb(29)),
        ("B", feb(29)),
    ]


def test_run_posts_each_instalment_once(books):
    books.schedules.add(lease(usd(90), 3))
    assert books.schedules.run(jan(30)) == []
    assert memos(books.schedules.run(feb(29))) == ["Lease 1/3", "Lease 2/3"]
    assert memos(books.schedules.run(mar(31))) == ["Lease 3/3"]


def test_cancel_returns_the_rest_and_frees_the_name(books):
    books.schedules.add(lease(usd(20), 2))
    books.schedules.run(jan(31))
    assert memos(books.schedules.cancel("Lease")) == ["Lease 2/2"]
    books.schedules.add(lease(usd(7), 1))
    assert memos(books.schedules.run(mar(31))) == ["Lease 1/1"]


def test_run_resumes_after_a_missing_rate(books):
    books.schedules.add(lease(eur(20), 2))
    with pytest.raises(RateError):
        books.schedules.run(feb(29))
    books.rates.set("EUR", feb(29), Decimal(2))
    assert memos(books.schedules.run(feb(29))) == ["Lease 2/2"]
    assert books.balances.book(RENT) == usd(31)


def test_refused_instalment_stays_pending(books):
    books.schedules.add(lease(eur(30), 3))
    with pytest.raises(RateError):
        books.schedules.run(mar(31))
    assert memos(books.schedules.pending("Lease")) == ["Lease 2/3", "Lease 3/3"]


def test_run_resumes_after_restoring_an_account(books):
    books.schedules.add(lease(usd(8), 1))
    books.schedules.add(Schedule("Pass", TRAVEL, CARD, usd(3), Period(2024, 1), 1))
    books.archive(CARD)
    with pytest.raises(AccountError):
        books.schedules.run(jan(31))
    books.restore(CARD)
    books.schedules.run(jan(31))
    assert books.balances.book("Expenses") == usd(11)


def test_pending_list_belongs_to_the_caller(books):
    books.schedules.add(lease(usd(8), 2))
    books.schedules.pending("Lease").clear()
    assert len(books.schedules.run(mar(1))) == 2


def test_pending_list_is_a_snapshot(books):
    books.schedules.add(lease(usd(6), 3))
    before = books.schedules.pending("Lease")
    books.schedules.run(jan(31))
    assert memos(before) == ["Lease 1/3", "Lease 2/3", "Lease 3/3"]


def test_posting_a_pending_draft_by_hand_does_not_settle_it(books):
    books.schedules.add(lease(usd(5), 1))
    books.postings.post(books.schedules.pending("Lease").pop())
    with pytest.raises(PeriodError):
        books.closing.close()


def test_close_ignores_later_instalments(books):
    books.schedules.add(lease(usd(5), 1, first=2))
    assert books.closing.close().period == Period(2024, 1)


def test_close_through_runs_schedules(books):
    books.schedules.add(lease(usd(100), 3))
    closures = books.closing.close_through(Period(2024, 2))
    assert [closure.profit for closure in closures] == [usd("-33.34"), usd("-33.33")]
    assert memos(books.schedules.pending("Lease")) == ["Lease 3/3"]
