"""Runs the lines of a claim through the rules."""

from . import payment_rules, screening_rules
from .claims import Claim, ClaimLine, LineResult
from .context import Denial, LineContext
from .repositories import LedgerRepository, Store


class Pipeline:
    """The rules in their order of application."""

    def __init__(self, store: Store) -> None:
        self._rules = (
            screening_rules.EligibilityRule(store),
            screening_rules.TimelyFilingRule(store),
            screening_rules.BenefitRule(store),
            screening_rules.DuplicateRule(store),
            screening_rules.PayerOrderRule(store),
            screening_rules.UnitRule(store),
            payment_rules.PricingRule(store),
            payment_rules.CopayRule(store),
            payment_rules.DeductibleRule(store),
            payment_rules.CoinsuranceRule(store),
            payment_rules.OutOfPocketRule(store),
            payment_rules.CoordinationRule(store),
            payment_rules.AccumulationRule(store),
            payment_rules.BalanceBillingRule(store),
        )

    def run(self, claim: Claim, ledger: LedgerRepository) -> tuple[LineResult, ...]:
        """Decide every line and post the outcome to the ledger."""
        by_date = sorted(enumerate(claim.lines), key=lambda item: item[1].service_date)
        results = {position: self._decide(claim, line, ledger) for position, line in by_date}
        return tuple(results[position] for position in sorted(results))

    def _decide(self, claim: Claim, line: ClaimLine, ledger: LedgerRepository) -> LineResult:
        context = LineContext(claim, line, ledger, line.units)
        try:
            for rule in self._rules:
                rule.apply(context)
        except Denial as denial:
            return LineResult(reasons=(denial.reason,))
        for accumulator, amount in context.postings:
            accumulator.add(claim.claim_id, amount)
        return context.result()
