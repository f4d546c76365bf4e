"""Some rules, and how far the totals that they give are from the trusted ones."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from bugyard_sql.authoring.pipelines.rules import Condition, Effect, Rule, amount
from bugyard_sql.authoring.pipelines.sheet import Sheet, members

Conditions = tuple[Condition, ...]
_EXACT = 10
"""The worth of a total that is met to the unit, which hardly happens by chance."""


class Fit:
    def __init__(self, sheet: Sheet, totals: Mapping[tuple[int, str], int]) -> None:
        self.sheet, self.records = sheet, sheet.records
        places = {key: position for position, key in enumerate(totals)}
        self.group = [places[facts["account"], facts["month"]] for facts in self.records]
        self.rules: list[Rule] = []
        self._effects: list[list[Effect]] = [[] for _ in self.records]
        self._amounts = [amount(facts, ()) for facts in self.records]
        self.gaps = list(totals.values())
        """What each trusted total has beyond ours."""
        for group, own in zip(self.group, self._amounts, strict=True):
            self.gaps[group] -= own
        self.covered = lru_cache(maxsize=20_000)(self._covered)
        self._measure()

    def _covered(self, conditions: Conditions) -> list[int]:
        return members(self.sheet.where(conditions))

    def _measure(self) -> None:
        self.mean = sum(self.gaps) / len(self.gaps)
        self._spread = sum((gap - self.mean) ** 2 for gap in self.gaps)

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
            before, self._amounts[at] = (
                self._amounts[at],
                amount(self.records[at], self._effects[at]),
            )
            self.gaps[self.group[at]] -= self._amounts[at] - before
        self._measure()

    def changes(self, effect: Effect, positions: Iterable[int]) -> list[int]:
        """What one more effect would do to each of these records."""
        records, effects, amounts = self.records, self._effects, self._amounts
        apply, value = effect.kind.apply, effect.value
        return [
            amount(records[at], [*effects[at], effect]) - amounts[at]
            if effects[at]
            else apply(base := records[at]["base"], value, records[at]) - base
            for at in positions
        ]

    def gain(self, positions: Sequence[int], changes: Iterable[int]) -> float:
        """Twice the log-likelihood that the changes would gain.

        Gaps are measured from their mean, which is what the rules that are not yet found add.
        """
        moved: dict[int, int] = defaultdict(int)
        for group, change in zip(map(self.group.__getitem__, positions), changes, strict=True):
            moved[group] += change
        count, gaps, total = len(self.gaps), self.gaps, sum(moved.values())
        saved = sum([by * (2 * gaps[group] - by) for group, by in moved.items()])
        after = self._spread - saved + 2 * self.mean * total - total**2 / count
        met = sum([(by == gaps[group]) - (not gaps[group]) for group, by in moved.items()])
        return count * math.log((self._spread + 1) / (max(after, 0) + 1)) + _EXACT * met

    def clustering(self, positions: Sequence[int]) -> float:
        """The spread among the groups of how many of these records each has."""
        sizes = Counter(map(self.group.__getitem__, positions)).values()
        return sum(size * size for size in sizes) - len(positions) ** 2 / len(self.gaps)
