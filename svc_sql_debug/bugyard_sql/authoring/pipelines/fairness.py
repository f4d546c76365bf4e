"""What the visible records settle about the unwritten rules, and what they leave open."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations

from bugyard_sql.authoring.pipelines.records import Facts
from bugyard_sql.authoring.pipelines.rules import Condition, Effect, Rule, amount
from bugyard_sql.authoring.pipelines.sheet import Sheet, members


class UnfairError(Exception):
    """A draw that cannot be used. The generator draws again."""


def _swapped(facts: Facts, covering: Sequence[Rule], rule: Rule, *instead: Effect) -> int:
    return amount(facts, [*(other.effect for other in covering if other != rule), *instead])


def _acts(rule: Rule, facts: Facts, covering: Sequence[Rule]) -> bool:
    """Whether it makes a difference to the record that the rule covers it, or that it does not."""
    return _swapped(facts, covering, rule, rule.effect) != _swapped(facts, covering, rule)


def _agrees(rival: Effect, rule: Rule, facts: Facts, covering: Sequence[Rule]) -> bool:
    return _swapped(facts, covering, rule, rival) == _swapped(facts, covering, rule, rule.effect)


class Evidence:
    """The visible records, under all of the rules."""

    def __init__(
        self,
        sheet: Sheet,
        rules: Sequence[Rule],
        unwritten: Sequence[Rule],
        effects: Sequence[Effect],
    ) -> None:
        self._sheet, self._rules = sheet, rules
        self._covering = sheet.covering(rules)
        self._changed = {rule: self._changed_by(rule) for rule in rules}
        self.changed = cache(self._changed_records)
        self._narrowest = {rule: self._shared_conditions(rule) for rule in unwritten}
        self._rivals = {rule: self._rivals_of(rule, effects) for rule in unwritten}
        self._is_refuted = cache(self._has_counterexample)

    def _changed_by(self, rule: Rule) -> int:
        covered, records = members(self._sheet.where(rule.conditions)), self._sheet.records
        return sum(1 << at for at in covered if _acts(rule, records[at], self._covering[at]))

    def _shared_conditions(self, rule: Rule) -> frozenset[Condition]:
        """Any rule that fits the visible records has some of these conditions, and no other."""
        changed, where = self._changed[rule], self._sheet.where
        return frozenset(c for c in self._sheet.conditions if changed & where([c]) == changed)

    def _rivals_of(self, rule: Rule, effects: Sequence[Effect]) -> list[Effect]:
        """The other effects that give the same amounts wherever the rule changes one."""
        changed, records = members(self._changed[rule]), self._sheet.records
        return [
            rival
            for rival in effects
            if rival != rule.effect
            and all(_agrees(rival, rule, records[at], self._covering[at]) for at in changed)
        ]

    def _has_counterexample(self, rule: Rule, conditions: frozenset[Condition]) -> bool:
        """Whether a visible record would be wrong if the rule had only these conditions."""
        outside = self._sheet.where(conditions) & ~self._sheet.where(rule.conditions)
        records = self._sheet.records
        return any(_acts(rule, records[at], self._covering[at]) for at in members(outside))

    def _changed_records(self, rule: Rule) -> list[Facts]:
        return [self._sheet.records[at] for at in members(self._changed[rule])]

    def _rules_met(self, met: frozenset[Condition]) -> list[Rule]:
        return [rule for rule in self._rules if met.issuperset(rule.conditions)]

    def acting(self, facts: Facts) -> list[Rule]:
        """The rules without which a record's amount would differ."""
        covering = self._rules_met(self._sheet.met_by(facts))
        return [rule for rule in covering if _acts(rule, facts, covering)]

    def settles(self, facts: Facts) -> bool:
        """Whether every reading of each rule that fits the visible records agrees on this one."""
        if not self._narrowest:
            return True
        covering = self._rules_met(met := self._sheet.met_by(facts))
        acting = [self._changed[rule] for rule in covering if _acts(rule, facts, covering)]
        return all(one & other for one, other in combinations(acting, 2)) and all(
            self._settles_rule(rule, facts, covering, met & narrowest)
            for rule, narrowest in self._narrowest.items()
        )

    def _settles_rule(
        self, rule: Rule, facts: Facts, covering: Sequence[Rule], met: frozenset[Condition]
    ) -> bool:
        if rule not in covering:
            return self._is_refuted(rule, met)
        is_inside = len(met) == len(self._narrowest[rule])
        return is_inside and all(_agrees(e, rule, facts, covering) for e in self._rivals[rule])
