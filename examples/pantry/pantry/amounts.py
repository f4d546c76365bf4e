"""Amounts of food, in base units."""

from functools import cache

FACTORS = {"g": 1, "kg": 1000, "ml": 1, "l": 1000, "": 1}


@cache
def factor_of(unit: str) -> int:
    if unit not in FACTORS:
        raise ValueError(f"unknown unit {unit!r}")
    return FACTORS[unit]


def parse_amount(text: str) -> int:
    number, _, unit = text.strip().lower().partition(" ")
    amount = round(float(number) * factor_of(unit))
    if amount <= 0:
        raise ValueError("an amount must be positive")
    return amount


def scale(amount: int, servings: int, wanted: int) -> int:
    """Rounded up, so that nobody goes hungry."""
    return (amount * wanted + servings - 1) // servings
