"""Rules that price a covered line and divide its cost."""

from .context import LineContext, Rule
from .money import FULL_RATE, apply_rate, prorate, remaining


class PricingRule(Rule):
    """Determines the allowed amount and the network status."""

    def apply(self, context: LineContext) -> None:
        line = context.line
        charged = prorate(line.billed, context.units, line.units)
        context.allowed = min(charged, context.fee.price * context.units)
        context.in_network = self._store.contracts.in_network(
            context.claim.provider_id, line.service_date
        )


class CopayRule(Rule):
    """Takes the copay, once for the line."""

    def apply(self, context: LineContext) -> None:
        context.copay = min(context.benefit.copay, context.allowed)


class DeductibleRule(Rule):
    """Takes what is left of the deductible."""

    def apply(self, context: LineContext) -> None:
        due = context.accumulators.deductible.left() if context.benefit.deductible_applies else 0
        context.deductible = min(due, context.allowed - context.copay)


class CoinsuranceRule(Rule):
    """Takes the member's percentage of the rest."""

    def apply(self, context: LineContext) -> None:
        rate = context.benefit.coinsurance
        if not context.in_network:
            rate = min(rate + context.plan.network_penalty, FULL_RATE)
        rest = context.allowed - context.copay - context.deductible
        context.coinsurance = apply_rate(rest, rate)


class OutOfPocketRule(Rule):
    """Caps the member's share and gives the remainder to the plan."""

    def apply(self, context: LineContext) -> None:
        room = context.accumulators.out_of_pocket.left()
        context.copay = min(context.copay, room)
        context.deductible = min(context.deductible, room - context.copay)
        context.coinsurance = min(context.coinsurance, room - context.copay - context.deductible)
        share = context.copay + context.deductible + context.coinsurance
        context.plan_paid = context.allowed - share


class CoordinationRule(Rule):
    """Divides what another payer has left unpaid."""

    def apply(self, context: LineContext) -> None:
        unpaid = remaining(context.allowed, context.other_paid)
        context.plan_paid = min(context.plan_paid, unpaid)
        context.member_owes = unpaid - context.plan_paid


class AccumulationRule(Rule):
    """Credits the member's share to the yearly accumulators."""

    def apply(self, context: LineContext) -> None:
        context.defer(context.accumulators.deductible, context.deductible)
        context.defer(context.accumulators.out_of_pocket, context.member_owes)


class BalanceBillingRule(Rule):
    """Leaves the member with all that a provider outside the network has not been paid."""

    def apply(self, context: LineContext) -> None:
        if not context.in_network:
            paid = context.plan_paid + context.other_paid
            context.member_owes = context.line.billed - paid
