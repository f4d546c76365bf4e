"""A problem as the grader sees it, whether it is built in or imported."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

from bugyard_python.bank.cases import Case, expected_bytes
from bugyard_python.runtime.values import ABSOLUTE_TOLERANCE, Outcome, matches


@dataclass(frozen=True)
class SpeedTest:
    """One more hidden test: a large input, which must also be quick."""

    description: str
    make_case: Callable[[], Case]


@dataclass(frozen=True)
class Problem:
    function_name: str
    description: str
    code: str
    """The broken program."""
    solution: str
    category: str | None
    hidden: Sequence[Case]
    passed: int
    """How many hidden cases the broken program passes."""
    shown: Sequence[Case]
    symptoms: Sequence[str]
    """What the broken program gives, wrongly, for the first shown cases."""
    any_order: bool = False
    speed: SpeedTest | None = None
    waived: Collection[str] = ()
    """Quality checks that an imported solution fails itself."""
    tests: str | None = None
    """An imported record's own tests. They may accept results other than the solution's."""
    cpu_seconds: float = 1.0
    keeps_arguments: bool = True
    """The solution leaves its arguments as they were, as every built-in one does. So must a fix."""
    tolerance: float = ABSOLUTE_TOLERANCE

    @property
    def total(self) -> int:
        return len(self.hidden) + bool(self.speed)

    @cached_property
    def hidden_bytes(self) -> int:
        return expected_bytes(self.hidden)

    def accepts(self, outcome: Outcome, case: Case) -> bool:
        return matches(outcome, case.expected, any_order=self.any_order, tolerance=self.tolerance)
