"""Domain layer: claims and the decisions made on them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum

from .errors import require
from .money import Cents


class Reason(StrEnum):
    """Why a line was denied or had its units reduced."""

    NOT_ELIGIBLE = "not_eligible"
    FILED_LATE = "filed_late"
    NOT_COVERED = "not_covered"
    DUPLICATE = "duplicate"
    OTHER_PAYER_FIRST = "other_payer_first"
    NOT_AUTHORIZED = "not_authorized"
    LIMIT_REACHED = "limit_reached"


@dataclass(frozen=True)
class ClaimLine:
    """One billed service."""

    code: str
    service_date: date
    billed: Cents
    units: int = 1
    other_paid: Cents | None = None

    def __post_init__(self) -> None:
        require(self.billed > 0, "billed amount must be positive")
        require(self.units > 0, "units must be positive")
        if self.other_paid is not None:
            require(0 <= self.other_paid <= self.billed, "other payment is out of range")


@dataclass(frozen=True)
class Claim:
    """A provider's bill for one member."""

    claim_id: str
    member_id: str
    provider_id: str
    received: date
    lines: Sequence[ClaimLine]

    def __post_init__(self) -> None:
        object.__setattr__(self, "lines", tuple(self.lines))
        require(bool(self.lines), "claim has no lines")
        for line in self.lines:
            require(line.service_date <= self.received, "service is dated after receipt")

    @property
    def first_service_date(self) -> date:
        return min(line.service_date for line in self.lines)


@dataclass(frozen=True)
class LineResult:
    """The decision on one line."""

    reasons: tuple[Reason, ...] = ()
    units: int = 0
    allowed: Cents = 0
    copay: Cents = 0
    deductible: Cents = 0
    coinsurance: Cents = 0
    plan_paid: Cents = 0
    member_owes: Cents = 0


@dataclass(frozen=True)
class Adjudication:
    """One version of the decision on a claim. A void version has no lines."""

    claim_id: str
    version: int
    lines: tuple[LineResult, ...]

    @property
    def plan_paid(self) -> Cents:
        return sum(line.plan_paid for line in self.lines)

    @property
    def member_owes(self) -> Cents:
        return sum(line.member_owes for line in self.lines)

    @property
    def status(self) -> str:
        if not self.lines:
            return "void"
        if not any(line.units for line in self.lines):
            return "denied"
        return "partial" if any(line.reasons for line in self.lines) else "approved"


@dataclass
class ClaimRecord:
    """A claim as it currently reads, with all decisions made on it."""

    claim: Claim
    versions: list[Adjudication] = field(default_factory=list)

    @property
    def current(self) -> Adjudication:
        return self.versions[-1]

    @property
    def is_void(self) -> bool:
        return self.current.status == "void"
