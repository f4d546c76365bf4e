"""Domain layer: plans, members and their entitlements."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date

from .errors import require
from .money import FULL_RATE, Cents
from .periods import Period


@dataclass(frozen=True, kw_only=True)
class Benefit:
    """The terms on which a plan covers one category of services."""

    copay: Cents = 0
    coinsurance: int = 2_000
    deductible_applies: bool = True
    needs_authorization: bool = False
    unit_limit: int | None = None

    def __post_init__(self) -> None:
        require(self.copay >= 0, "copay must not be negative")
        require(0 <= self.coinsurance <= FULL_RATE, "coinsurance is out of range")
        require(self.unit_limit is None or self.unit_limit > 0, "unit limit must be positive")


@dataclass(frozen=True, kw_only=True)
class Plan:
    """An insurance product."""

    plan_id: str
    benefits: Mapping[str, Benefit]
    deductible: Cents
    family_deductible: Cents
    out_of_pocket_max: Cents
    family_out_of_pocket_max: Cents
    network_penalty: int = 2_000
    filing_days: int = 90
    year_start_month: int = 1

    def __post_init__(self) -> None:
        require(0 <= self.deductible <= self.family_deductible, "deductibles are inconsistent")
        require(
            self.deductible <= self.out_of_pocket_max <= self.family_out_of_pocket_max,
            "out-of-pocket maximums are inconsistent",
        )
        require(self.network_penalty >= 0, "network penalty must not be negative")
        require(self.filing_days >= 0, "filing days must not be negative")
        require(1 <= self.year_start_month <= 12, "year start is not a month")

    def benefit_year(self, day: date) -> int:
        """Return the calendar year in which the benefit year containing a day began."""
        return day.year if day.month >= self.year_start_month else day.year - 1


@dataclass(frozen=True)
class Member:
    """An insured person."""

    member_id: str
    family_id: str


@dataclass(frozen=True)
class Coverage:
    """A member's enrollment in a plan. Dependents carry the policy holder's date of birth."""

    member_id: str
    plan_id: str
    period: Period
    holder_born: date | None = None


@dataclass(frozen=True)
class OtherInsurance:
    """A member's policy with another payer."""

    member_id: str
    period: Period
    holder_born: date | None = None

    def pays_before(self, coverage: Coverage) -> bool:
        """Apply the order-of-benefits rules against one of our coverages."""
        theirs, ours = self.holder_born, coverage.holder_born
        if theirs is None:
            return ours is not None or self.period.start < coverage.period.start
        if ours is None:
            return False
        return (theirs.month, theirs.day) < (ours.month, ours.day)


@dataclass(frozen=True)
class Authorization:
    """Advance approval for a number of units of one procedure."""

    authorization_id: str
    member_id: str
    code: str
    period: Period
    units: int

    def __post_init__(self) -> None:
        require(self.units > 0, "authorized units must be positive")


@dataclass(frozen=True)
class Fee:
    """The category and the price per unit of a procedure from a given day."""

    category: str
    price: Cents
    effective: date

    def __post_init__(self) -> None:
        require(self.price > 0, "price must be positive")
