"""Helpers for exact arithmetic."""

from fractions import Fraction
from math import floor

from .errors import TuneError

Exact = int | Fraction


def nearest(value: Exact) -> int:
    # round() would send halves to the even neighbour.
    return floor(value + Fraction(1, 2))


def positive(value: Exact, what: str) -> Fraction:
    if value <= 0:
        raise TuneError(f"{what} must be positive")
    return Fraction(value)


def not_negative(value: Exact, what: str) -> Fraction:
    if value < 0:
        raise TuneError(f"{what} must not be negative")
    return Fraction(value)


def within(value: int, low: int, high: int, what: str) -> int:
    if not low <= value <= high:
        raise TuneError(f"{what} must be from {low} to {high}")
    return value
