"""Service layer: reference data and enrollment."""

from dataclasses import replace
from datetime import date

from .money import Cents
from .periods import Period
from .policies import Authorization, Coverage, Fee, Member, OtherInsurance, Plan
from .repositories import Store


class AdminService:
    """Maintains the records that adjudication reads."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def add_plan(self, plan: Plan) -> None:
        self._store.plans.add(plan.plan_id, plan)

    def add_member(self, member: Member) -> None:
        self._store.members.add(member.member_id, member)

    def set_fee(self, code: str, category: str, price: Cents, effective: date = date.min) -> None:
        self._store.fees.put(code, Fee(category, price, effective))

    def add_contract(self, provider_id: str, period: Period) -> None:
        self._store.contracts.add(provider_id, period)

    def enroll(self, coverage: Coverage) -> None:
        self._store.members.get(coverage.member_id)
        self._store.plans.get(coverage.plan_id)
        self._store.coverages.add(coverage)

    def terminate(self, member_id: str, last_day: date) -> None:
        """Shorten the coverage that is in force on the given day."""
        coverage = self._store.coverages.get(member_id, last_day)
        period = Period(coverage.period.start, last_day)
        self._store.coverages.remove(coverage)
        self._store.coverages.add(replace(coverage, period=period))

    def add_other_insurance(self, other: OtherInsurance) -> None:
        self._store.members.get(other.member_id)
        self._store.other_insurance.add(other)

    def authorize(self, authorization: Authorization) -> None:
        self._store.members.get(authorization.member_id)
        self._store.authorizations.add(authorization.authorization_id, authorization)
