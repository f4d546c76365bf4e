"""The ledger accounts that track deductibles, maximums and units."""

from collections.abc import Hashable
from datetime import date

from .money import remaining
from .policies import Authorization, Member, Plan
from .repositories import LedgerRepository


class Accumulator:
    """A quantity that counts toward one or more limited accounts at once."""

    def __init__(self, ledger: LedgerRepository, limits: dict[Hashable, int]) -> None:
        self._ledger = ledger
        self._limits = limits

    def used(self) -> list[int]:
        """Return the total of each account."""
        return [self._ledger.total(account) for account in self._limits]

    def left(self) -> int:
        """Return the room left under the tightest limit."""
        return min(map(remaining, self._limits.values(), self.used()))

    def add(self, claim_id: str, amount: int) -> None:
        for account in self._limits:
            self._ledger.post(claim_id, account, amount)


class YearAccumulators:
    """The accumulators of one member, in one plan, for the benefit year of a day."""

    def __init__(self, ledger: LedgerRepository, member: Member, plan: Plan, day: date) -> None:
        self.year = plan.benefit_year(day)
        self._ledger = ledger
        self._own = ("member", member.member_id, plan.plan_id, self.year)
        self._family = ("family", member.family_id, plan.plan_id, self.year)
        self.deductible = self._shared("deductible", plan.deductible, plan.family_deductible)
        self.out_of_pocket = self._shared(
            "out_of_pocket", plan.out_of_pocket_max, plan.family_out_of_pocket_max
        )

    def units(self, category: str, limit: int) -> Accumulator:
        return Accumulator(self._ledger, {(self._own, "units", category): limit})

    def _shared(self, kind: str, own: int, family: int) -> Accumulator:
        return Accumulator(self._ledger, {(self._own, kind): own, (self._family, kind): family})


def authorized_units(ledger: LedgerRepository, authorization: Authorization) -> Accumulator:
    """Return the accumulator of an authorization."""
    account = ("authorization", authorization.authorization_id)
    return Accumulator(ledger, {account: authorization.units})
