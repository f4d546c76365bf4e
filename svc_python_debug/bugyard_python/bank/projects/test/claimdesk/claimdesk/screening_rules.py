"""Rules that decide whether a line is covered, and for how many units."""

from .accumulators import Accumulator, YearAccumulators, authorized_units
from .claims import Reason
from .context import Denial, LineContext, Rule


class EligibilityRule(Rule):
    """Finds the coverage in force on the day of service."""

    def apply(self, context: LineContext) -> None:
        member = self._store.members.get(context.claim.member_id)
        day = context.line.service_date
        coverage = self._store.coverages.find(member.member_id, day)
        if coverage is None:
            raise Denial(Reason.NOT_ELIGIBLE)
        context.coverage = coverage
        context.plan = self._store.plans.get(coverage.plan_id)
        context.accumulators = YearAccumulators(context.ledger, member, context.plan, day)


class TimelyFilingRule(Rule):
    """Denies services that were billed too late."""

    def apply(self, context: LineContext) -> None:
        age = context.claim.received - context.line.service_date
        if age.days > context.plan.filing_days:
            raise Denial(Reason.FILED_LATE)


class BenefitRule(Rule):
    """Finds the fee of the procedure and the benefit for its category."""

    def apply(self, context: LineContext) -> None:
        fee = self._store.fees.find(context.line.code, context.line.service_date)
        if fee is None or fee.category not in context.plan.benefits:
            raise Denial(Reason.NOT_COVERED)
        context.fee = fee
        context.benefit = context.plan.benefits[fee.category]


class DuplicateRule(Rule):
    """Accepts each service once."""

    def apply(self, context: LineContext) -> None:
        claim, line = context.claim, context.line
        account = ("service", claim.member_id, claim.provider_id, line.code, line.service_date)
        service = Accumulator(context.ledger, {account: 1})
        if not service.left():
            raise Denial(Reason.DUPLICATE)
        context.defer(service, 1)


class PayerOrderRule(Rule):
    """Waits for the decision of another payer that comes first."""

    def apply(self, context: LineContext) -> None:
        line = context.line
        other = self._store.other_insurance.find(context.claim.member_id, line.service_date)
        if other is not None and other.pays_before(context.coverage):
            if line.other_paid is None:
                raise Denial(Reason.OTHER_PAYER_FIRST)
            context.other_paid = line.other_paid


class UnitRule(Rule):
    """Applies the yearly unit limit and then prior authorizations."""

    def apply(self, context: LineContext) -> None:
        benefit = context.benefit
        pools: list[list[Accumulator]] = []
        if benefit.unit_limit is not None:
            yearly = context.accumulators.units(context.fee.category, benefit.unit_limit)
            context.limit_units(yearly.left(), Reason.LIMIT_REACHED)
            pools.append([yearly])
        if benefit.needs_authorization:
            granted = self._authorizations(context)
            context.limit_units(sum(each.left() for each in granted), Reason.NOT_AUTHORIZED)
            pools.append(granted)
        for pool in pools:
            self._draw(context, pool)

    def _authorizations(self, context: LineContext) -> list[Accumulator]:
        matching = [
            authorization
            for authorization in self._store.authorizations.all()
            if authorization.member_id == context.claim.member_id
            and authorization.code == context.line.code
            and context.line.service_date in authorization.period
        ]
        matching.sort(key=lambda each: (each.period.end, each.authorization_id))
        return [authorized_units(context.ledger, each) for each in matching]

    def _draw(self, context: LineContext, pool: list[Accumulator]) -> None:
        needed = context.units
        for accumulator in pool:
            taken = min(needed, accumulator.left())
            context.defer(accumulator, taken)
            needed -= taken
