"""Some rules, and how far the totals that they give are from the trusted ones."""

from collections.abc import Mapping
from functools import lru_cache

from bugyard_sql.authoring.pipelines.records import Facts
from bugyard_sql.authoring.pipelines.rules import Condition, Effect, Rule, amount
from bugyard_sql.authoring.pipelines.sheet import Sheet, members

Conditions = tuple[Condition, ...]


class Fit:
    def __init__(self, sheet: Sheet, totals: Mapping[tuple[int, str], int]) -> None:
        self.sheet = sheet
        self.records: list[Facts] = [facts | {"credit": 0} for facts in sheet.records]
        """Without their credits, which no rule changes, and which the gaps allow for."""
        places = {key: position for position, key in enumerate(totals)}
        self.group = [places[facts["account"], facts["month"]] for facts in sheet.records]
        self.rules: list[Rule] = []
        self._effects: list[list[Effect]] = [[] for _ in self.records]
        self._last_stage = [0] * len(self.records)
        self._amounts: list[int] = [facts["base"] for facts in self.records]
        self.gaps = list(totals.values())
        """What each trusted total has beyond ours."""
        for group, facts in zip(self.group, sheet.records, strict=True):
            self.gaps[group] -= amount(facts, ())
        self.covered = lru_cache(maxsize=10_000)(self._covered)

    def _covered(self, conditions: Conditions) -> list[int]:
        return members(self.sheet.where(conditions))

    def add(self, rule: Rule) -> None:
        self.rules.append(rule)
        for at in self.covered(rule.conditions):
            self._effects[at].append(rule.effect)
        self._update(rule)

    def remove(self, rule: Rule) -> None:
        self.rules.remove(rule)
        for at in self.covered(rule.conditions):
            self._effects[at].remove(rule.effect)
        self._update(rule)

    def _update(self, rule: Rule) -> None:
        for at in self.covered(rule.conditions):
            effects, before = self._effects[at], self._amounts[at]
            self._amounts[at] = amount(self.records[at], effects)
            self._last_stage[at] = max([effect.kind.stage for effect in effects], default=0)
            self.gaps[self.group[at]] -= self._amounts[at] - before

    def gaps_with(self, rule: Rule) -> list[int]:
        """The gaps that one more rule would leave."""
        records, amounts, groups, last = self.records, self._amounts, self.group, self._last_stage
        apply, stage, value = rule.effect.kind.apply, rule.effect.kind.stage, rule.effect.value
        gaps = self.gaps.copy()
        for at in self.covered(rule.conditions):
            if last[at] <= stage:
                gaps[groups[at]] += amounts[at] - apply(amounts[at], value, records[at])
            else:
                effects = [*self._effects[at], rule.effect]
                gaps[groups[at]] += amounts[at] - amount(records[at], effects)
        return gaps
