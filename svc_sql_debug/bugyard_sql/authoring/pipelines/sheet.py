"""A database's records, with sets of them as the bits of an integer."""

import re
from collections.abc import Iterable, Sequence
from functools import cache

from bugyard_sql.authoring.pipelines.records import Facts
from bugyard_sql.authoring.pipelines.rules import Condition, Rule


class Sheet:
    def __init__(self, records: Sequence[Facts], conditions: Sequence[Condition]) -> None:
        self.records, self.conditions = records, conditions
        self._bits = {condition: self._where(condition) for condition in conditions}
        self._facts = list(dict.fromkeys(condition.fact for condition in conditions))
        self._admitting = cache(self._conditions_admitting)

    def _conditions_admitting(self, fact: str, value: object) -> frozenset[Condition]:
        return frozenset(c for c in self.conditions if c.fact == fact and c.admits(value))

    def met_by(self, facts: Facts) -> frozenset[Condition]:
        """The conditions that hold for a record, which need not be one of these."""
        own = [self._admitting(fact, facts[fact]) for fact in self._facts]
        return frozenset[Condition]().union(*own)

    def _where(self, condition: Condition) -> int:
        values = [facts[condition.fact] for facts in reversed(self.records)]
        digits = {value: "01"[condition.admits(value)] for value in set(values)}
        return int("".join(map(digits.__getitem__, values)), 2)

    def where(self, conditions: Iterable[Condition]) -> int:
        """The records for which all of the conditions hold."""
        bits = (1 << len(self.records)) - 1
        for condition in conditions:
            bits &= self._bits[condition]
        return bits

    def covering(self, rules: Iterable[Rule]) -> list[list[Rule]]:
        """For each record, the rules that cover it."""
        covering: list[list[Rule]] = [[] for _ in self.records]
        for rule in rules:
            for position in members(self.where(rule.conditions)):
                covering[position].append(rule)
        return covering


def members(bits: int) -> list[int]:
    return [one.start() for one in re.finditer("1", f"{bits:b}"[::-1])]
