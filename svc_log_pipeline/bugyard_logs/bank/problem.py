"""A problem as the grader sees it, whether it is built in or imported."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple


class Case(NamedTuple):
    """A line and what it must give. Where `expected` is None, not raising is enough."""

    line: str
    expected: dict[str, Any] | None
    malformed: bool = False


@dataclass
class Problem:
    story: str
    output_spec: str
    parser: str
    """The broken one."""
    sample: Sequence[Case]
    """One line of every kind, all of which the prompt shows."""
    spare: Sequence[Case]
    """More unscored lines, for feedback and for whatever room the prompt has left."""
    make_hidden: Callable[[], Sequence[Case]]
    make_reference: Callable[[], str]
    broken_accuracy: float
    imported: bool = False

    @property
    def shown(self) -> list[Case]:
        return [*self.sample, *self.spare]

    @cached_property
    def hidden(self) -> Sequence[Case]:
        return self.make_hidden()

    @cached_property
    def hidden_lines(self) -> list[str]:
        return [case.line for case in self.hidden]

    @cached_property
    def result_bytes(self) -> int:
        """A generous bound on the size of a right parser's results."""
        return 8 * sum(map(len, self.hidden_lines)) + 1000 * len(self.hidden_lines)

    @cached_property
    def key_counts(self) -> Counter[str]:
        """How many valid hidden lines have each key."""
        valid = (case.expected or () for case in self.hidden if not case.malformed)
        return Counter(chain.from_iterable(valid))
