"""The working state that the rules of the pipeline share."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field

from .accumulators import Accumulator, YearAccumulators
from .claims import Claim, ClaimLine, LineResult, Reason
from .money import Cents
from .policies import Benefit, Coverage, Fee, Plan
from .repositories import LedgerRepository, Store


class Denial(Exception):
    """Ends the pipeline for one line."""

    def __init__(self, reason: Reason) -> None:
        self.reason = reason


@dataclass
class LineContext:
    """One line on its way through the rules, each of which fills in its own fields."""

    claim: Claim
    line: ClaimLine
    ledger: LedgerRepository
    units: int
    reasons: list[Reason] = field(default_factory=list)
    postings: list[tuple[Accumulator, int]] = field(default_factory=list)
    other_paid: Cents = 0
    coverage: Coverage = field(init=False)
    plan: Plan = field(init=False)
    accumulators: YearAccumulators = field(init=False)
    fee: Fee = field(init=False)
    benefit: Benefit = field(init=False)
    in_network: bool = field(init=False)
    allowed: Cents = field(init=False)
    copay: Cents = field(init=False)
    deductible: Cents = field(init=False)
    coinsurance: Cents = field(init=False)
    plan_paid: Cents = field(init=False)
    member_owes: Cents = field(init=False)

    def limit_units(self, available: int, reason: Reason) -> None:
        """Reduce the covered units to those available, or deny the line if there are none."""
        if available == 0:
            raise Denial(reason)
        if available < self.units:
            self.units = available
            self.reasons.append(reason)

    def defer(self, accumulator: Accumulator, amount: int) -> None:
        """Queue an amount to be posted once the line has passed every rule."""
        self.postings.append((accumulator, amount))

    def result(self) -> LineResult:
        return LineResult(
            reasons=tuple(self.reasons),
            units=self.units,
            allowed=self.allowed,
            copay=self.copay,
            deductible=self.deductible,
            coinsurance=self.coinsurance,
            plan_paid=self.plan_paid,
            member_owes=self.member_owes,
        )


class Rule(ABC):
    """One stage of the pipeline."""

    def __init__(self, store: Store) -> None:
        self._store = store

    @abstractmethod
    def apply(self, context: LineContext) -> None:
        """Update the context, or raise a Denial."""
