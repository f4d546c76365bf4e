"""Rules: conditions on a record, and what happens to its amount when all of them hold."""

import operator
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from bugyard_sql.authoring.pipelines.kinds import RuleKind
from bugyard_sql.authoring.pipelines.records import Facts

FIRST_LEVEL_WITH_NTH = 5
THRESHOLDS: dict[str, dict[str, Sequence[Any]]] = {
    "quantity": {">=": (3, 4, 5, 6, 8, 10), "<": (2, 3, 4)},
    "hour": {">=": ("16", "18", "20"), "<": ("08", "10", "12")},
    "nth": {">=": (4, 6, 8, 10), "<": (2, 4)},
}
EXPRESSIONS = {
    "month": "strftime('%Y-%m', {at})",
    "date": "date({at})",
    "hour": "strftime('%H', {at})",
    "weekend": "strftime('%w', {at}) IN ('0', '6')",
}
"""The SQL for those facts that are not columns."""
_TESTS = {"=": operator.eq, ">=": operator.ge, "<": operator.lt}
_WORDS = {
    ("quantity", ">="): "`{{quantity}}` is {} or more",
    ("quantity", "<"): "`{{quantity}}` is under {}",
    ("hour", ">="): "the time is {}:00 or later",
    ("hour", "<"): "the time is before {}:00",
    ("date", ">="): "the date is {} or later",
    ("date", "<"): "the date is before {}",
    ("nth", ">="): "its number in the month is {} or more",
    ("nth", "<"): "its number in the month is under {}",
}


class Condition(NamedTuple):
    fact: str
    test: str
    value: Any

    def admits(self, value: Any) -> bool:
        return bool(_TESTS[self.test](value, self.value))

    def holds(self, facts: Facts) -> bool:
        return self.admits(facts[self.fact])

    @property
    def sql(self) -> str:
        subject = EXPRESSIONS.get(self.fact, f"{{{self.fact}}}")
        if self.fact == "weekend":
            return subject if self.value else subject.replace(" IN ", " NOT IN ")
        return f"{subject} {self.test} {self.value!r}"

    @property
    def words(self) -> str:
        if self.fact == "weekend":
            return "the day is Saturday or Sunday" if self.value else "the day is Monday to Friday"
        if self.test == "=":
            return f"`{{{self.fact}}}` is {self.value!r}"
        return _WORDS[self.fact, self.test].format(self.value)


def conditions_for(
    categories: Mapping[str, Sequence[str]], months: Sequence[str], level: int
) -> list[Condition]:
    """Every condition that a rule can have. The statement describes exactly these."""
    dates = [f"{month}-{day}" for month in months for day in ("01", "16")][1:]
    thresholds = THRESHOLDS | {"date": {">=": dates, "<": dates}}
    equal: dict[str, Sequence[Any]] = {**categories, "weekend": (True, False)}
    return [Condition(fact, "=", value) for fact, values in equal.items() for value in values] + [
        Condition(fact, test, value)
        for fact, tests in thresholds.items()
        for test, values in tests.items()
        for value in values
        if fact != "nth" or level >= FIRST_LEVEL_WITH_NTH
    ]


class Effect(NamedTuple):
    kind: RuleKind
    value: int


class Rule(NamedTuple):
    effect: Effect
    conditions: tuple[Condition, ...]

    def covers(self, facts: Facts) -> bool:
        return all(condition.holds(facts) for condition in self.conditions)

    @property
    def words(self) -> str:
        kind, value = self.effect
        return f"When {' and '.join(c.words for c in self.conditions)}: {kind.words(value)}."


def effects_of(kinds: Iterable[RuleKind]) -> list[Effect]:
    return [Effect(kind, value) for kind in kinds for value in kind.values]


def amount(facts: Facts, effects: Iterable[Effect]) -> int:
    """A record's amount under the effects of the rules that cover it, given in any order."""
    total: int = facts["base"]
    for kind, value in sorted(effects, key=lambda effect: effect.kind.stage):
        total = kind.apply(total, value, facts)
    return total - int(facts["credit"])
