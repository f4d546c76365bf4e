"""Exact amounts in a currency."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_EVEN, Decimal
from types import MappingProxyType

from .errors import MoneyError

PLACES = MappingProxyType({"CHF": 2, "EUR": 2, "GBP": 2, "JPY": 0, "KWD": 3, "USD": 2})


def minor_unit(currency: str) -> Decimal:
    """The smallest amount of a currency."""
    if currency not in PLACES:
        raise MoneyError(f"unknown currency {currency}")
    return Decimal(1).scaleb(-PLACES[currency])


@dataclass(frozen=True)
class Money:
    """A whole number of minor units."""

    amount: Decimal
    currency: str

    def __post_init__(self) -> None:
        exact = self.amount.quantize(minor_unit(self.currency))
        if exact != self.amount:
            raise MoneyError(f"{self.amount} is too precise for {self.currency}")
        object.__setattr__(self, "amount", exact or abs(exact))

    @classmethod
    def of(cls, amount: str | int, currency: str) -> Money:
        return cls(Decimal(amount), currency)

    @classmethod
    def rounded(cls, amount: Decimal, currency: str) -> Money:
        """The nearest amount; halves go to the even neighbour."""
        return cls(amount.quantize(minor_unit(currency), ROUND_HALF_EVEN), currency)

    @classmethod
    def total(cls, items: Iterable[Money], currency: str) -> Money:
        return sum(items, cls.of(0, currency))

    def __add__(self, other: Money) -> Money:
        if other.currency != self.currency:
            raise MoneyError(f"cannot mix {self.currency} and {other.currency}")
        return Money(self.amount + other.amount, self.currency)

    def __sub__(self, other: Money) -> Money:
        return self + -other

    def __neg__(self) -> Money:
        return Money(-self.amount, self.currency)

    def __mul__(self, factor: int) -> Money:
        return Money(self.amount * factor, self.currency)

    def __bool__(self) -> bool:
        return bool(self.amount)

    def __str__(self) -> str:
        return f"{self.amount} {self.currency}"

    def allocate(self, weights: Sequence[int]) -> list[Money]:
        """Split by largest remainder, so that the shares add up exactly."""
        if not any(weights) or min(weights) < 0:
            raise MoneyError("weights must be non-negative and not all zero")
        unit = minor_unit(self.currency).copy_sign(self.amount)
        units = int(self.amount / unit)
        parts = [divmod(units * weight, sum(weights)) for weight in weights]
        shares = [share for share, _ in parts]
        neediest = sorted(range(len(parts)), key=lambda index: -parts[index][1])
        for index in neediest[: units - sum(shares)]:
            shares[index] += 1
        return [Money(share * unit, self.currency) for share in shares]
