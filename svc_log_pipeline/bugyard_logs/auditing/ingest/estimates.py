"""Quick guesses at what a rule does to one column, which ignore the other rules."""

import heapq
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property
from math import hypot, tanh
from operator import itemgetter, mul, sub
from statistics import fmean, median
from typing import NamedTuple

from bugyard_logs.auditing.ingest.residuals import Residuals
from bugyard_logs.auditing.ingest.rivals import all_variants
from bugyard_logs.auditing.ingest.suspects import Cells, Suspects
from bugyard_logs.bank.ingest.rule import Rule
from bugyard_logs.bank.ingest.scopes import Scope

_ALIKE, _TRIAL_EVENTS, _DAILY_STRIDE = 0.85, 200, 3
_FLEET_KEYS = {"host", "version"}


class _Effect(NamedTuple):
    rows_of: Callable[[Sequence[float]], Sequence[float]]
    values: list[float]


class Estimates:
    """`drifts` are the rules that come before all others, and so are not ignored."""

    def __init__(
        self, residuals: Residuals, cells: Cells, column: str, drifts: Sequence[Rule]
    ) -> None:
        self._residuals, self._cells, self._column = residuals, cells, column
        self._rows, everything = len(residuals.left[column]), range(len(residuals.row_of))
        counted = residuals.count(set(everything), drifts)
        self._records = [counted[at][0] for at in everything]
        self._effect, self._table = cache(self._effect_of), cache(self._table_of)
        trial = everything[:: max(len(everything) // _TRIAL_EVENTS, 1)]
        trials = {rule: self._run(rule, trial) for rule in all_variants(Scope())}
        self._trials = {rule: effect for rule, effect in trials.items() if any(effect)}

    def suspects(self, count: int) -> list[Scope]:
        centred = self._centred()
        typical = sum(map(abs, centred)) / len(centred) or 1
        damped = [tanh(it / typical) for it in centred]
        mean = fmean(damped)
        left = itemgetter(*self._residuals.row_of)([it - mean for it in damped])
        scored = (it for shape in self._shapes for it in shape.likeliest(left, count))
        ranked = dict.fromkeys(scope for _, scope in sorted(scored, key=lambda it: -it[0]))
        return list(ranked)[:count]

    def variants(self, scope: Scope) -> list[Rule]:
        """The rules for the scope that act on this column."""
        return [Rule(it.kind, scope, it.role, it.n) for it in self._trials]

    def sketches(self, scope: Scope) -> list[Rule]:
        """Its variants, but only some of the daily ones, which are slow."""
        return [
            it
            for it in self.variants(scope)
            if not it.kind.is_daily or it.n in it.kind.numbers[it.role][::-_DAILY_STRIDE]
        ]

    def best(self, rules: Iterable[Rule], count: int) -> list[Rule]:
        """Those that would take most off the column's absolute residuals."""
        left = self._centred()

        def saving(rule: Rule) -> float:
            rows_of, values = self._effect(rule)
            own = rows_of(left)
            return sum(map(abs, own)) - sum(map(abs, map(sub, own, values)))

        return heapq.nlargest(count, filter(_is_possible, rules), key=saving)

    @cached_property
    def _shapes(self) -> list[Suspects]:
        """Effects so different that every rule is like one of them."""
        chosen: list[Rule] = []
        for rule, effect in self._trials.items():
            is_plain = not (rule.kind.is_daily or rule.kind.shapes)
            if is_plain and all(_cosine(effect, self._trials[it]) < _ALIKE for it in chosen):
                chosen.append(rule)
        return [Suspects(self._cells, self._table(rule), self._rows) for rule in chosen]

    def _centred(self) -> list[float]:
        left = self._residuals.left[self._column]
        middle = median(left)
        return [it - middle for it in left]

    def _effect_of(self, rule: Rule) -> _Effect:
        members, row_of = list(self._residuals.members(rule.scope)), self._residuals.row_of
        if rule.kind.is_daily:
            effect: Iterable[float] = self._run(rule, members)
        else:
            effect = map(self._table(rule._replace(scope=Scope())).__getitem__, members)
        by_row: dict[int, float] = defaultdict(float, {0: 0, 1: 0})  # `itemgetter` needs two.
        for at, by in zip(members, effect, strict=True):
            if by:
                by_row[row_of[at]] += by
        return _Effect(itemgetter(*by_row), list(by_row.values()))

    def _table_of(self, rule: Rule) -> list[float]:
        return self._run(rule, range(len(self._records)))

    def _run(self, rule: Rule, positions: Sequence[int]) -> list[float]:
        """What the rule adds to each of these events."""
        column, records = self._column, self._records
        effect = {at: -float(records[at][column]) for at in positions}
        for record in self._residuals.step(rule)([records[at].copy() for at in positions]):
            effect[record["at"]] += record[column]
        return list(effect.values())


def _is_possible(rule: Rule) -> bool:
    """A drift belongs to hosts or versions."""
    return not rule.kind.shapes or _FLEET_KEYS.issuperset(dict(rule.scope.equals))


def _cosine(one: Sequence[float], other: Sequence[float]) -> float:
    product: float = sum(map(mul, one, other))
    return abs(product) / (hypot(*one) * hypot(*other))
