"""When a parser's result counts as the expected one."""

import math
from typing import Any

from bugyard_logs.bank.problem import Case
from bugyard_logs.runtime.outcomes import RAISED

MISSING = object()


def passes(case: Case, row: Any, *, imported: bool) -> bool:
    """Whether `row`, a dict or an outcome, is right for the case."""
    expected = case.expected
    if expected is None:
        return row is not MISSING and row != RAISED
    if imported:
        return same(expected, row, imported=True)
    # Built-in values are flat and never floats, so this is `same`, at the speed of C.
    return bool(row == expected) and (
        [*map(type, map(row.get, expected))] == [*map(type, expected.values())]
    )


def same(expected: Any, actual: Any, *, imported: bool) -> bool:
    """Equal in value and type, except that an int may stand for a float.

    Users' labels do not say how whitespace around a value was treated, so there it is ignored.
    """
    if type(expected) is float and type(actual) in (int, float):
        return abs(actual) < 1e308 and math.isclose(expected, actual, rel_tol=1e-12)
    if type(expected) is not type(actual):
        return False
    if type(expected) is str:
        return expected == actual or (imported and expected.strip() == actual.strip())
    if type(expected) is dict:
        return expected.keys() == actual.keys() and all(
            same(value, actual[key], imported=imported) for key, value in expected.items()
        )
    if type(expected) is list:
        return len(expected) == len(actual) and all(
            same(*pair, imported=imported) for pair in zip(expected, actual, strict=True)
        )
    return bool(expected == actual)


def wrong_keys(expected: dict[str, Any], row: Any, *, imported: bool) -> list[str]:
    """The expected keys that `row` lacks or has wrong."""
    if type(row) is not dict or expected.keys().isdisjoint(row):
        return list(expected)
    get = row.get
    if imported:
        return [k for k, it in expected.items() if not same(it, get(k, MISSING), imported=True)]
    return [
        k for k, it in expected.items() if it != get(k, MISSING) or type(it) is not type(get(k))
    ]
