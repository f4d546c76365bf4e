from decimal import Decimal

import pytest
from tallybook import Money, MoneyError


def usd(amount):
    return Money.of(amount, "USD")


def eur(amount):
    return Money.of(amount, "EUR")


def test_money_prints_all_places():
    assert [str(Money.of(5, code)) for code in ("USD", "EUR", "GBP", "CHF")] == [
        "5.00 USD",
        "5.00 EUR",
        "5.00 GBP",
        "5.00 CHF",
    ]


def test_yen_and_dinar_places():
    assert str(Money.of("12.0", "JPY")) == "12 JPY"
    assert str(Money.of("-1.5", "KWD")) == "-1.500 KWD"


def test_no_negative_zero():
    assert str(Money.of("-0", "USD")) == "0.00 USD"
    assert str(usd(0) * -1) == "0.00 USD"


def test_unknown_currency_is_refused():
    with pytest.raises(MoneyError):
        Money.of(1, "XXX")


def test_fraction_of_a_minor_unit_is_refused():
    with pytest.raises(MoneyError):
        usd("1.005")
    with pytest.raises(MoneyError):
        Money.of("0.5", "JPY")


def test_arithmetic():
    assert usd("1.25") + usd(2) == usd("3.25")
    assert usd("1.25") - usd(2) == usd("-0.75")
    assert -eur(4) * 3 == eur(-12)


def test_currencies_do_not_mix():
    with pytest.raises(MoneyError):
        usd(1) + eur(1)
    with pytest.raises(MoneyError):
        Money.total([usd(1)], "EUR")


def test_total_of_amounts():
    assert Money.total([eur(1), eur("0.50")], "EUR") == eur("1.50")
    assert Money.total([], "USD") == usd(0)


def test_only_zero_is_false():
    assert [bool(usd(each)) for each in ("0", "0.01", "-0.01")] == [False, True, True]


def test_halves_round_to_even():
    assert Money.rounded(Decimal("0.125"), "USD") == usd("0.12")
    assert Money.rounded(Decimal("0.135"), "USD") == usd("0.14")


def test_yen_halves_round_to_even():
    assert Money.rounded(Decimal("-2.5"), "JPY") == Money.of(-2, "JPY")
    assert Money.rounded(Decimal("2.51"), "JPY") == Money.of(3, "JPY")


def test_allocate_favours_earlier_shares():
    assert usd(1).allocate([1, 1, 1]) == [usd("0.34"), usd("0.33"), usd("0.33")]


def test_allocate_favours_largest_remainder():
    assert usd("0.10").allocate([4, 2, 1]) == [usd("0.06"), usd("0.03"), usd("0.01")]
    assert usd("0.10").allocate([1, 2]) == [usd("0.03"), usd("0.07")]


def test_allocate_negative_amount():
    assert eur("-0.05").allocate([1, 1]) == [eur("-0.03"), eur("-0.02")]


def test_allocate_zero_weight():
    assert Money.of(7, "JPY").allocate([0, 1, 1]) == [Money.of(n, "JPY") for n in (0, 4, 3)]


def test_allocate_refuses_bad_weights():
    with pytest.raises(MoneyError):
        usd(1).allocate([])
    with pytest.raises(MoneyError):
        usd(1).allocate([0, 0])
    with pytest.raises(MoneyError):
        usd(1).allocate([3, -1])


def test_money_is_frozen():
    with pytest.raises(AttributeError):
        usd(1).amount = Decimal(2)
