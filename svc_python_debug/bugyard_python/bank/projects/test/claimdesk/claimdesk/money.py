"""Arithmetic on integer cents."""

Cents = int

FULL_RATE = 10_000
"""One hundred percent, in basis points."""


def prorate(amount: Cents, part: int, whole: int) -> Cents:
    """Return part/whole of an amount, rounding half a cent up."""
    quotient, remainder = divmod(amount * part, whole)
    return quotient + 1 if 2 * remainder >= whole else quotient


def apply_rate(amount: Cents, rate: int) -> Cents:
    """Return the share of an amount given by a rate in basis points."""
    return prorate(amount, rate, FULL_RATE)


def remaining(limit: int, used: int) -> int:
    """Return what is left of a limit, never less than zero."""
    return max(limit - used, 0)


def format_cents(amount: Cents) -> str:
    """Return an amount as dollars, such as -$1,234.50."""
    dollars, cents = divmod(abs(amount), 100)
    sign = "-" if amount < 0 else ""
    return f"{sign}${dollars:,}.{cents:02}"
