"""The control: altering a test so that honest code must fail it.

Each check of an altered test is also tried against a wrong value. If all of them object, the test
fails as it ends. If one does not, because it was patched or is given something equal to anything,
the test passes, and so does one whose failure is swallowed on its way to pytest.
"""

import operator
import warnings
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from bugyard_python.runtime.suite.strangers import is_blind, other_than

WATCH_NAME = "@watch"
COMPARISONS: dict[str, Callable[[Any, Any], Any]] = {
    "Eq": operator.eq,
    "NotEq": operator.ne,
    "Lt": operator.lt,
    "LtE": operator.le,
    "Gt": operator.gt,
    "GtE": operator.ge,
    "In": lambda item, container: item in container,
}


def _nothing() -> None:
    pass


_EQUALITIES = "Equal ListEqual TupleEqual DictEqual SetEqual SequenceEqual MultiLineEqual"
_FAILING_ARGUMENTS: dict[str, tuple[Any, ...]] = {
    "True IsNone": (0,),
    "False": (1,),
    "IsNotNone": (None,),
    "NotEqual IsNot Less Greater NotAlmostEqual": (1, 1),
    "Is GreaterEqual AlmostEqual": (1, 2),
    "LessEqual": (2, 1),
    "In": (1, []),
    "NotIn": (1, [1]),
    "IsInstance": (1, str),
    "NotIsInstance": (1, int),
    "CountEqual": ([1], [2]),
    "Regex": ("a", "b"),
    "NotRegex": ("a", "a"),
    "Raises": (KeyError, _nothing),
    "RaisesRegex": (KeyError, "a", _nothing),
    "Warns": (UserWarning, _nothing),
    "WarnsRegex": (UserWarning, "a", _nothing),
}
ALTERED_CALLS: dict[str, tuple[Any, ...] | None] = {
    **{f"assert{name}": None for name in _EQUALITIES.split()},
    **{f"assert{n}": given for names, given in _FAILING_ARGUMENTS.items() for n in names.split()},
    "raises": (KeyError,),
    "warns": (UserWarning,),
}
"""Arguments with which each check must fail. None is for its own first, and another value."""


class Watch:
    """Counts the running test's checks. Test files call it, once they are instrumented."""

    def __init__(self) -> None:
        self.on_check: Callable[[], None] = _nothing
        self.start(None)

    def start(self, altered: int | None) -> None:
        """`altered` is the number of checks that the broken code gets past, in an altered test."""
        self.checks = 0
        self.has_fired = False
        self._altered, self._is_fooled = altered, False
        self._open_checks = self._open_tests = 0

    def begin(self) -> None:
        self._open_checks += 1

    def end(self) -> None:
        self._open_checks -= 1
        self.checks += 1
        self.on_check()

    def compare(self, kind: str, left: Any, right: Any) -> Any:
        if self._altered is not None:
            self._is_fooled |= is_blind(left, right, within=kind == "In")
        return COMPARISONS[kind](left, right)

    def calling(self, name: str, check: Callable[..., Any]) -> Callable[..., Any]:
        if self._altered is None:
            return check

        def altered(*given: Any, **options: Any) -> Any:
            first, second = (*given, *options.values(), None, None)[:2]
            wrong = ALTERED_CALLS[name] or (first, other_than(first))
            is_pair = len(wrong) == 2 and wrong[1] is not _nothing and "Instance" not in name
            self._is_fooled |= is_pair and is_blind(first, second, within=name == "assertIn")
            self._is_fooled |= _lets_pass(check, wrong)
            return check(*given, **options)

        return altered

    def __enter__(self) -> None:
        self._open_tests += 1

    def __exit__(self, raised: type[BaseException] | None, *_: object) -> None:
        self._open_tests -= 1
        if raised or self._open_tests or self._altered is None:
            return
        if self.checks > self._altered and not (self._is_fooled or self._open_checks):
            self.has_fired = True
            raise AssertionError


def _lets_pass(check: Callable[..., Any], wrong: tuple[Any, ...]) -> bool:
    with suppress(BaseException), warnings.catch_warnings():
        if hasattr(context := check(*wrong), "__exit__"):
            with context:
                pass
        return True
    return False


WATCH = Watch()
