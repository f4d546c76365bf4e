"""Finding the rules by matching pursuit, since hardly a row has only one of them.

The scopes that go best with a column's residuals are tried with every kind and number, and a rule
is kept if it shrinks the residuals by more than chance would. Each is then taken out in turn and
replaced by the best one like it. A search that is stuck lets in weaker rules, or forgets some.
"""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from math import log
from random import Random

from bugyard_logs.auditing.ingest.estimates import Estimates
from bugyard_logs.auditing.ingest.residuals import Residuals
from bugyard_logs.auditing.ingest.rivals import near_scopes
from bugyard_logs.auditing.ingest.suspects import Cells
from bugyard_logs.bank.ingest.kind import Stage
from bugyard_logs.bank.ingest.rule import Rule

_RESTARTS, _SUSPECTS, _ADDED, _SHORTLIST = 16, 14, 4, 4
_TANGLED, _FORGOTTEN = 0.4, (0.3, 1.0)
# What a rule must gain, in twice the log-likelihood. The best of many wrong ones gains about 15.
_PRICE, _LOW_PRICE, _CONDITION_PRICE, _DRIFT_PRICE = 15, 6, 1, 8


class Search:
    def __init__(self, residuals: Residuals) -> None:
        self._residuals, self._rng, self._base_price = residuals, Random(0), _PRICE
        self._cells = cache(lambda: Cells(residuals))
        self._near = cache(lambda scope: near_scopes(residuals, scope))
        self._estimates_after = lru_cache(12)(self._estimate)
        self._columns: dict[Rule, str] = {}
        """The column in which each rule was found."""

    def rules(self) -> list[Rule]:
        """Rules that make every row exact, or else the best that were seen."""
        residuals = self._residuals
        self._descend()
        for restart in range(_RESTARTS):
            if not residuals.wrong_rows:
                break
            cost, rules = self._cost(), list(residuals.rules)
            if restart % 2:
                self._forget(self._rng.uniform(*_FORGOTTEN))
            self._loosen()
            self._descend()
            if self._cost() > cost:
                self._restore(rules)
        return residuals.rules

    def _descend(self) -> None:
        while self._residuals.wrong_rows:
            cost = self._cost()
            self._round()
            if self._cost() > cost - 1:
                return

    def _loosen(self) -> None:
        """Rules that are each too weak to keep may be clear once all of them are in."""
        self._base_price = _LOW_PRICE
        for _ in range(self._rng.randint(1, 3)):
            self._round()
        self._base_price = _PRICE
        self._reconsider()

    def _forget(self, share: float) -> None:
        for rule in self._doubted():
            if not rule.kind.shapes and self._rng.random() < share:
                self._residuals.remove(rule)

    def _restore(self, rules: Sequence[Rule]) -> None:
        residuals = self._residuals
        for rule in [it for it in residuals.rules if residuals.rules.count(it) != rules.count(it)]:
            residuals.remove(rule)
        for rule in [it for it in rules if it not in residuals.rules]:
            residuals.add(rule)

    def _doubted(self) -> list[Rule]:
        residuals = self._residuals
        return [rule for rule in residuals.rules if any(residuals.left[self._columns[rule]])]

    def _round(self) -> None:
        for column, left in self._residuals.left.items():
            if any(left):
                self._extend(column)
        self._reconsider()

    def _extend(self, column: str) -> None:
        estimates = self._estimates(column)
        pool = [it for scope in estimates.suspects(_SUSPECTS) for it in estimates.sketches(scope)]
        for _ in range(_ADDED):
            shortlist = estimates.best(pool, 2 * _SHORTLIST)
            if not (shortlist and self._keep_refined(max(shortlist, key=self._gain), column)):
                return

    def _reconsider(self) -> None:
        for rule in self._doubted():
            if rule in self._residuals.rules:
                self._replace([rule])
                if len(tangled := self._tangled(rule)) > 1:
                    self._replace(tangled)

    def _tangled(self, rule: Rule) -> list[Rule]:
        """The rules that share many events with one, and so may be parts of the same."""
        members, column = self._residuals.members, self._columns[rule]
        own = members(rule.scope)
        rivals = (it for it in self._residuals.rules if self._columns[it] == column)
        sized = ((it, members(it.scope)) for it in rivals if not it.kind.shapes)
        return [it for it, its in sized if len(own & its) > _TANGLED * min(len(own), len(its))]

    def _replace(self, rules: Sequence[Rule]) -> None:
        """Take some rules out and fit them anew, unless that makes it worse."""
        residuals = self._residuals
        cost, before = self._cost(), list(residuals.rules)
        for rule in rules:
            residuals.remove(rule)
        for rule in sorted(rules, key=lambda it: -len(residuals.members(it.scope))):
            self._keep_refined(rule, self._columns[rule])
        if self._cost() > cost:
            self._restore(before)

    def _keep_refined(self, rule: Rule, column: str) -> bool:
        """Climb to the best rule near this one, and say whether that was worth adding."""
        estimates, gain = self._estimates(column), cache(self._gain)
        while (better := max([rule, *self._rivals(rule, estimates)], key=gain)) != rule:
            rule = better
        if gain(rule) > 0:
            self._residuals.add(rule)
            self._columns[rule] = column
        return gain(rule) > 0

    def _rivals(self, rule: Rule, estimates: Estimates) -> Iterator[Rule]:
        moved = (Rule(rule.kind, scope, rule.role, rule.n) for scope in self._near(rule.scope))
        yield from estimates.best(moved, _SHORTLIST - 1)
        ranked = estimates.best(estimates.variants(rule.scope), 6 * _SHORTLIST)
        yield from [it for it in ranked if it.kind is rule.kind][: _SHORTLIST - 1]
        firsts = {it.kind: it for it in reversed(ranked) if it.kind is not rule.kind}
        yield from sorted(firsts.values(), key=ranked.index)[:_SHORTLIST]

    def _estimates(self, column: str) -> Estimates:
        names = self._residuals.names
        drifts = (it for it in self._residuals.rules if it.kind.stage is Stage.SCOPED)
        quantities = (names.amount, names.duration)
        acting = (it for it in drifts if column in quantities and it.field(names) in ("", column))
        return self._estimates_after(column, frozenset(acting))

    def _estimate(self, column: str, drifts: frozenset[Rule]) -> Estimates:
        ordered = [rule for rule in self._residuals.rules if rule in drifts]
        return Estimates(self._residuals, self._cells(), column, ordered)

    def _cost(self) -> float:
        misfit = sum(map(_misfit, self._residuals.left.values()))
        return misfit + sum(map(self._price, self._residuals.rules))

    def _gain(self, rule: Rule) -> float:
        """By how much one more rule lowers the cost."""
        gain = -self._price(rule)
        for column, changes in self._residuals.changes(rule).items():
            if changes:
                after = list(before := self._residuals.left[column])
                for row, by in changes.items():
                    after[row] -= by
                gain += _misfit(before) - _misfit(after)
        return gain

    def _price(self, rule: Rule) -> float:
        surcharge = _DRIFT_PRICE if rule.kind.shapes else 0
        return self._base_price + _CONDITION_PRICE * rule.scope.size + surcharge


def _misfit(left: Sequence[int]) -> float:
    """From the distances to the median, which stands in for the rules that are not found yet.

    Squares would let the few rows with the largest errors choose the rules.
    """
    ordered, half = sorted(left), len(left) // 2
    return 2 * len(left) * log(1 + sum(ordered[-half:]) - sum(ordered[:half]))
