from datetime import date
from decimal import Decimal

import pytest
from tallybook import Ledger, Money, Period, Quote, RateError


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


def test_base_rate_is_one(books):
    assert books.rates.rate("USD", mar(9)) == 1


def test_latest_quote_applies_from_its_day(books):
    books.rates.set("EUR", jan(10), Decimal("1.2"))
    assert books.rates.rate("EUR", jan(9)) == Decimal("1.1")
    assert books.rates.rate("EUR", jan(10)) == Decimal("1.2")


def test_no_rate_before_first_quote(books):
    books.rates.set("GBP", jan(10), Decimal("1.3"))
    with pytest.raises(RateError):
        books.rates.rate("GBP", jan(9))
    with pytest.raises(RateError):
        books.rates.rate("CHF", jan(9))


def test_quote_lasts_31_days(books):
    assert books.rates.rate("EUR", feb(1)) == Decimal("1.1")
    with pytest.raises(RateError):
        books.rates.rate("EUR", feb(2))


def test_custom_quote_age():
    rates = Ledger("EUR", Period(2024, 1), max_rate_age=2).rates
    rates.set("USD", jan(1), Decimal("0.8"))
    rates.set("USD", jan(5), Decimal("0.9"))
    assert rates.rate("USD", jan(7)) == Decimal("0.9")
    with pytest.raises(RateError):
        rates.rate("USD", jan(8))


def test_same_day_quote_replaces(books):
    books.rates.rate("EUR", jan(1))
    books.rates.set("EUR", jan(1), Decimal("1.15"))
    assert books.rates.rate("EUR", jan(1)) == Decimal("1.15")
    assert books.rates.history("EUR") == [Quote(jan(1), Decimal("1.15"))]


def test_late_quote_changes_following_days(books):
    assert books.rates.rate("EUR", jan(20)) == Decimal("1.1")
    books.rates.set("EUR", jan(15), Decimal("1.3"))
    assert books.rates.rate("EUR", jan(20)) == Decimal("1.3")


def test_history_is_by_date(books):
    books.rates.set("EUR", jan(20), Decimal(3))
    books.rates.set("EUR", jan(10), Decimal(2))
    assert [quote.on for quote in books.rates.history("EUR")] == [jan(1), jan(10), jan(20)]
    assert books.rates.rate("EUR", jan(25)) == 3


def test_unquotable_currencies(books):
    with pytest.raises(RateError):
        books.rates.set("USD", jan(1), Decimal(1))
    with pytest.raises(RateError):
        books.rates.set("XXX", jan(1), Decimal(1))


def test_rate_must_be_positive(books):
    with pytest.raises(RateError):
        books.rates.set("EUR", jan(2), Decimal(0))
    with pytest.raises(RateError):
        books.rates.set("EUR", jan(2), Decimal(-1))


def test_convert_to_and_from_base(books):
    assert books.rates.convert(eur(10), "USD", jan(2)) == usd(11)
    assert books.rates.convert(usd(10), "EUR", jan(2)) == eur("9.09")


def test_cross_conversion_rounds_once(books):
    assert books.rates.convert(Money.of(2, "JPY"), "EUR", jan(2)) == eur("0.01")
    assert books.rates.convert(eur("0.04"), "JPY", jan(2)) == Money.of(6, "JPY")
    assert books.rates.convert(eur("0.05"), "JPY", jan(2)) == Money.of(8, "JPY")
    assert books.rates.convert(eur("0.15"), "JPY", jan(2)) == Money.of(24, "JPY")


def test_trivial_conversions_need_no_rate(books):
    assert books.rates.convert(Money.of(0, "GBP"), "USD", jan(2)) == usd(0)
    assert books.rates.convert(Money.of(3, "GBP"), "GBP", jan(2)) == Money.of(3, "GBP")
