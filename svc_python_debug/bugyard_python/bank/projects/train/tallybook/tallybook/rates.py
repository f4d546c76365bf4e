"""Dated exchange rates against the base currency."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from .errors import RateError
from .money import PLACES, Money


@dataclass(frozen=True)
class Quote:
    """The price of one foreign unit in the base currency."""

    on: date
    rate: Decimal


class RateTable:
    """Finds the rate in force on a day."""

    def __init__(self, base: str, max_age: int) -> None:
        self.base = base
        self._max_age = max_age
        self._quotes: dict[str, dict[date, Quote]] = {}
        self._resolved: dict[str, dict[date, Decimal]] = {}

    def set(self, currency: str, on: date, rate: Decimal) -> None:
        """Record a quote, replacing any of the same day."""
        if currency == self.base or currency not in PLACES:
            raise RateError(f"{currency} cannot be quoted")
        if rate <= 0:
            raise RateError("a rate must be positive")
        self._quotes.setdefault(currency, {})[on] = Quote(on, rate)
        self._resolved.pop(currency, None)

    def history(self, currency: str) -> list[Quote]:
        """All quotes, oldest first."""
        quotes = self._quotes.get(currency, {})
        return [quotes[day] for day in sorted(quotes)]

    def rate(self, currency: str, on: date) -> Decimal:
        if currency == self.base:
            return Decimal(1)
        resolved = self._resolved.setdefault(currency, {})
        if on not in resolved:
            resolved[on] = self._latest(currency, on).rate
        return resolved[on]

    def convert(self, money: Money, currency: str, on: date) -> Money:
        """Exchange through the base currency, rounding once."""
        if money.currency == currency or not money:
            return Money(money.amount, currency)
        value = money.amount * self.rate(money.currency, on)
        return Money.rounded(value / self.rate(currency, on), currency)

    def _latest(self, currency: str, on: date) -> Quote:
        known = [quote for quote in self.history(currency) if quote.on <= on]
        if not known or (on - known[-1].on).days > self._max_age:
            raise RateError(f"no {currency} rate for {on}")
        return known[-1]
