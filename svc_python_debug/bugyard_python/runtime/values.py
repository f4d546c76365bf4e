"""Values as they cross the sandbox's wall, and how a fair test compares them.

An outcome is JSON. None, booleans, numbers, strings and lists stand for themselves. Anything else
is an object with one key: `tuple`, `set`, `dict` (a list of pairs), `int` (huge, in hexadecimal),
`bytes`, `complex`, `object` (the name of a type that is not plain data), `raised`, or `changed`
(the positions of the arguments that a call should have left alone).
"""

import builtins
import json
import marshal
import math
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from functools import partial
from typing import Any, TypeAlias

Outcome: TypeAlias = Any

RELATIVE_TOLERANCE, ABSOLUTE_TOLERANCE = 1e-9, 1e-6
# This version writes no back-references, so arguments share no lists, just as they are shown.
MARSHAL_VERSION = 2
_HUGE = 1 << 1000
_AS_THEY_ARE = frozenset({type(None), bool, float, str})
_DECODERS: dict[str, Callable[[Any], Any]] = {
    "tuple": lambda items: tuple(map(decode, items)),
    "set": lambda items: set(map(decode, items)),
    "dict": lambda pairs: {decode(key): decode(value) for key, value in pairs},
    "int": lambda digits: int(digits, 16),
    "bytes": bytes.fromhex,
    "complex": lambda parts: complex(*parts),
}


def encode(value: Any) -> Outcome:
    """A value's plain content. A subclass counts as its base, whatever its methods claim."""
    kind = type(value)
    if kind in _AS_THEY_ARE:
        return value
    if kind is int:
        return value if -_HUGE < value < _HUGE else {"int": hex(value)}
    if issubclass(kind, list):
        return [*map(encode, list.__iter__(value))]
    if issubclass(kind, tuple):
        return {"tuple": [*map(encode, tuple.__iter__(value))]}
    if issubclass(kind, dict):
        return {"dict": [[encode(key), encode(item)] for key, item in dict.items(value)]}
    if issubclass(kind, set | frozenset):
        return {"set": sorted(map(encode, value), key=_order)}
    return _encode_scalar(value, kind)


def _encode_scalar(value: Any, kind: type) -> Outcome:
    if issubclass(kind, str):
        return str.__str__(value)
    if issubclass(kind, int):
        return encode(int.__int__(value))
    if issubclass(kind, float):
        return float.__float__(value)
    if kind in (Fraction, Decimal):
        return encode(int(value)) if math.isfinite(value) and value % 1 == 0 else float(value)
    if kind in (bytes, bytearray):
        return {"bytes": value.hex()}
    if kind is complex:
        return {"complex": [value.real, value.imag]}
    return {"object": kind.__name__}


def encode_error(error: BaseException) -> Outcome:
    """An exception counts as its nearest built-in class. Its message is never compared."""
    names = (kind.__name__ for kind in type(error).__mro__)
    return {"raised": next(name for name in names if hasattr(builtins, name))}


def decode(outcome: Outcome) -> Any:
    """The value behind an outcome. Raises ValueError if it is not plain data."""
    if isinstance(outcome, list):
        return [*map(decode, outcome)]
    if not isinstance(outcome, dict):
        return outcome
    [(tag, content)] = outcome.items()
    if tag not in _DECODERS:
        raise ValueError(f"a {content} is not plain data")
    return _DECODERS[tag](content)


def raised(outcome: Outcome) -> str | None:
    """The name of the exception that the outcome stands for, if it stands for one."""
    name = outcome.get("raised") if isinstance(outcome, dict) else None
    return name if isinstance(name, str) else None


def changes_to(arguments: tuple[Any, ...], packed: bytes) -> Outcome:
    """The outcome `changed` if `arguments` no longer equal what was unpacked, or else None."""
    try:
        if marshal.dumps(arguments, MARSHAL_VERSION) == packed:
            return None
    except ValueError:
        pass  # Something that is not plain data was put in.
    pairs = enumerate(zip(arguments, marshal.loads(packed), strict=True))
    changed = [at for at, (now, was) in pairs if now != was and repr(now) != repr(was)]
    return {"changed": changed} if changed else None


def is_change(outcome: Outcome) -> bool:
    return isinstance(outcome, dict) and "changed" in outcome


def matches(
    actual: Outcome,
    expected: Outcome,
    *,
    any_order: bool = False,
    tolerance: float = ABSOLUTE_TOLERANCE,
) -> bool:
    """Python's `==` with a tolerance for floats. `actual` may be any JSON, however hostile."""
    try:
        if any_order and isinstance(expected, list):
            return _same_items(tolerance, actual, expected)
        if any_order and isinstance(expected, dict) and "tuple" in expected:
            items = actual.get("tuple") if isinstance(actual, dict) else None
            return _same_items(tolerance, items, expected["tuple"])
        return _same(tolerance, actual, expected)
    except (RecursionError, OverflowError):
        return False


def _same(tolerance: float, actual: Outcome, expected: Outcome) -> bool:
    if actual == expected:
        return True
    if isinstance(expected, float):
        return isinstance(actual, int | float) and _close(tolerance, actual, expected)
    if isinstance(expected, list):
        same_size = isinstance(actual, list) and len(actual) == len(expected)
        return same_size and all(map(partial(_same, tolerance), actual, expected))
    if isinstance(expected, dict) and isinstance(actual, dict) and len(actual) == 1:
        [(tag, content)] = expected.items()
        compare = _same_items if tag in ("set", "dict") else _same
        return compare(tolerance, actual.get(tag), content)
    return False


def _close(tolerance: float, actual: float, expected: float) -> bool:
    if math.isnan(expected):
        return math.isnan(actual)
    return math.isclose(actual, expected, rel_tol=RELATIVE_TOLERANCE, abs_tol=tolerance)


def _same_items(tolerance: float, actual: Outcome, expected: list[Outcome]) -> bool:
    if not isinstance(actual, list) or len(actual) != len(expected):
        return False
    if _same(tolerance, actual, expected):
        return True
    # Sorting is the one step whose cost `expected` does not bound.
    if len(json.dumps(actual)) > 8 * len(json.dumps(expected)):
        return False
    return _same(tolerance, sorted(actual, key=_order), sorted(expected, key=_order))


def _order(outcome: Outcome) -> tuple[Any, ...]:
    """A sort key under which outcomes that match take the same place."""
    if isinstance(outcome, int | float):
        return (0, _rounded(outcome)) if outcome == outcome else (1,)
    if isinstance(outcome, list):
        return (3, [*map(_order, outcome)])
    if isinstance(outcome, dict):
        tag, content = next(iter(outcome.items()), ("", None))
        if tag in ("set", "dict") and isinstance(content, list):
            return (4, tag, (3, sorted(map(_order, content))))
        return (4, tag, _order(content))
    return (2, outcome) if isinstance(outcome, str) else (5,)


def _rounded(number: float) -> float:
    rounded = round(number, 6)
    return int(rounded) if rounded % 1 == 0 else rounded


def canonical(outcome: Outcome, *, any_order: bool = False) -> str:
    """Text that outcomes share when they match, such as dicts in different orders."""
    return repr(_order({"set": outcome} if any_order and isinstance(outcome, list) else outcome))


def show(outcome: Outcome) -> str:
    """An outcome as Python would write it, the same in every process."""
    try:
        return _show(outcome)
    except (TypeError, ValueError, RecursionError, OverflowError):
        return "<unreadable>"


def _show(outcome: Outcome) -> str:
    if isinstance(outcome, list):
        return f"[{', '.join(map(_show, outcome))}]"
    if not isinstance(outcome, dict):
        # Twelve digits hide the last bits, in which `sum` differs between Python versions.
        return repr(float(f"{outcome:.12g}") if isinstance(outcome, float) else outcome)
    [(tag, content)] = outcome.items()
    if tag == "tuple":
        return f"({', '.join(map(_show, content))}{',' * (len(content) == 1)})"
    if tag == "set":
        return f"{{{', '.join(map(_show, content))}}}" if content else "set()"
    if tag == "dict":
        return "{" + ", ".join(f"{_show(key)}: {_show(item)}" for key, item in content) + "}"
    if tag in ("raised", "object"):
        return f"raises {content}" if tag == "raised" else f"<{content} object>"
    if tag == "changed":
        return f"changes its argument {' and '.join(str(position + 1) for position in content)}"
    return str(content) if tag == "int" else repr(decode(outcome))
