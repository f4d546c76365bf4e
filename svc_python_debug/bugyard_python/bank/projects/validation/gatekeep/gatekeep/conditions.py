"""Conditions on grants, in a logic of true, false and unknown (None)."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Protocol

from .errors import InvalidName

Value = str | int
Attributes = Mapping[str, Value]


@dataclass(frozen=True, kw_only=True)
class Facts:
    user: Attributes
    resource: Attributes
    context: Attributes

    def get(self, reference: str) -> Value | None:
        source, _, name = reference.partition(".")
        attributes: Attributes = getattr(self, source)
        return attributes.get(name)


class Condition(Protocol):
    def test(self, facts: Facts) -> bool | None: ...


def _reference(text: str) -> str:
    source, _, name = text.partition(".")
    if source not in ("user", "resource", "context") or not name:
        raise InvalidName(f"bad fact: {text}")
    return text


def changed(*, attributes: Attributes, changes: Mapping[str, Value | None]) -> dict[str, Value]:
    """Attributes with changes applied, where None removes one."""
    combined = {**attributes, **changes}
    return {name: value for name, value in combined.items() if value is not None}


class OneOf:
    def __init__(self, *, fact: str, values: list[Value]) -> None:
        self._fact = _reference(fact)
        self._values = tuple(values)

    def test(self, facts: Facts) -> bool | None:
        value = facts.get(self._fact)
        if value is None:
            return None
        return value in self._values


class Between:
    def __init__(self, *, fact: str, low: int | None = None, high: int | None = None) -> None:
        self._fact = _reference(fact)
        self._low = low
        self._high = high

    def test(self, facts: Facts) -> bool | None:
        value = facts.get(self._fact)
        if not isinstance(value, int):
            return None
        if self._low is not None and value < self._low:
            return False
        return self._high is None or value <= self._high


class Same:
    def __init__(self, *, left: str, right: str) -> None:
        self._left = _reference(left)
        self._right = _reference(right)

    def test(self, facts: Facts) -> bool | None:
        left, right = facts.get(self._left), facts.get(self._right)
        if left is None or right is None:
            return None
        return left == right


class Not:
    def __init__(self, condition: Condition) -> None:
        self._condition = condition

    def test(self, facts: Facts) -> bool | None:
        outcome = self._condition.test(facts)
        if outcome is None:
            return None
        return not outcome


class AllOf:
    def __init__(self, *conditions: Condition) -> None:
        self._conditions = conditions

    def test(self, facts: Facts) -> bool | None:
        outcomes = [condition.test(facts) for condition in self._conditions]
        if False in outcomes:
            return False
        if None in outcomes:
            return None
        return True


class AnyOf:
    def __init__(self, *conditions: Condition) -> None:
        self._conditions = conditions

    def test(self, facts: Facts) -> bool | None:
        return Not(AllOf(*map(Not, self._conditions))).test(facts)
