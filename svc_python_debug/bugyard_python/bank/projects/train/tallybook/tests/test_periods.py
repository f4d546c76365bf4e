from datetime import date

import pytest
from tallybook import Period, PeriodError

CASH = "Assets:Cash"
SALES = "Income:Sales"


def jan(day):
    return date(2024, 1, day)


def feb(day):
    return date(2024, 2, day)


def mar(day):
    return date(2024, 3, day)


def test_period_bounds():
    assert (Period(2024, 2).start, Period(2024, 2).end) == (feb(1), feb(29))


def test_december_ends_the_year():
    assert Period(2023, 12).end == date(2023, 12, 31)


def test_shift_across_years():
    assert Period(2024, 11).shift(15) == Period(2026, 2)
    assert Period(2024, 1).shift(-1) == Period(2023, 12)


def test_period_of_a_day():
    assert str(Period.of(mar(17))) == "2024-03"


def test_month_must_exist():
    with pytest.raises(PeriodError):
        Period(2024, 0)
    with pytest.raises(PeriodError):
        Period(2024, 13)


def test_closed_months(books):
    books.closing.close_through(Period(2024, 2))
    months = [Period(2023, 12).shift(n) for n in range(4)]
    assert [books.calendar.is_closed(month) for month in months] == [False, True, True, False]


def test_no_posting_before_first_month(post):
    with pytest.raises(PeriodError):
        post(date(2023, 12, 31), CASH, SALES, 1)
    assert post(jan(1), CASH, SALES, 1).on == jan(1)


def test_no_posting_in_closed_month(books, post):
    books.closing.close()
    with pytest.raises(PeriodError):
        post(jan(31), CASH, SALES, 1)
    assert post(feb(1), CASH, SALES, 1).on == feb(1)
