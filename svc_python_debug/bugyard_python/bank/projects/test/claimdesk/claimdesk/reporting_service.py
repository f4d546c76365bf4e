"""Service layer: read-only views for members and staff."""

from dataclasses import dataclass
from datetime import date

from .accumulators import YearAccumulators, authorized_units
from .claims import ClaimLine, LineResult
from .money import Cents, format_cents
from .repositories import Store


@dataclass(frozen=True)
class Balances:
    """Where a member stands in one benefit year."""

    year: int
    deductible_met: Cents
    family_deductible_met: Cents
    deductible_left: Cents
    out_of_pocket: Cents
    family_out_of_pocket: Cents
    out_of_pocket_left: Cents


class ReportingService:
    """Answers questions without changing anything."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def balances(self, member_id: str, day: date) -> Balances:
        member = self._store.members.get(member_id)
        plan = self._store.plans.get(self._store.coverages.get(member_id, day).plan_id)
        accumulators = YearAccumulators(self._store.ledger, member, plan, day)
        met, family_met = accumulators.deductible.used()
        spent, family_spent = accumulators.out_of_pocket.used()
        return Balances(
            year=accumulators.year,
            deductible_met=met,
            family_deductible_met=family_met,
            deductible_left=accumulators.deductible.left(),
            out_of_pocket=spent,
            family_out_of_pocket=family_spent,
            out_of_pocket_left=accumulators.out_of_pocket.left(),
        )

    def units_left(self, authorization_id: str) -> int:
        authorization = self._store.authorizations.get(authorization_id)
        return authorized_units(self._store.ledger, authorization).left()

    def explanation(self, claim_id: str) -> list[str]:
        """Return the explanation of benefits for the current version of a claim."""
        record = self._store.claims.get(claim_id)
        decision = record.current
        return [
            f"Claim {claim_id} v{decision.version}: {decision.status}",
            *map(self._describe, record.claim.lines, decision.lines),
            f"Total: {self._split(decision.plan_paid, decision.member_owes)}",
        ]

    def _describe(self, line: ClaimLine, result: LineResult) -> str:
        split = self._split(result.plan_paid, result.member_owes)
        notes = f" ({', '.join(result.reasons)})" if result.reasons else ""
        return f"{line.service_date} {line.code} x{result.units}: {split}{notes}"

    def _split(self, plan_paid: Cents, member_owes: Cents) -> str:
        return f"plan {format_cents(plan_paid)}, member {format_cents(member_owes)}"
