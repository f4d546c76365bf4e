"""Telling whether a comparison would hold whatever the expected value was."""

import copy
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

_PLAIN = {type(None), bool, int, float, complex, str, bytes, type}
_BUILT_IN = {*_PLAIN, list, tuple, set, frozenset, dict}
_MOST_PAIRS = 5000
_MARK = "\0stranger"


def other_than(value: Any) -> Any:
    """A value that is not equal to `value`, and of the same built-in type if it has one."""
    match value:
        case bool():
            return not value
        case int() | float():
            return 1 if abs(value) > 1e15 else value + 1 + abs(value)
        case str():
            return "".join((value, _MARK))
        case bytes():
            return b"".join((value, _MARK.encode()))
        case list() | tuple() | set() | frozenset():
            kind: Any = next(k for k in (list, tuple, set, frozenset) if isinstance(value, k))
            return kind([*value, _MARK])
        case dict():
            return {**value, _MARK: None}
    return object()


def is_blind(left: Any, right: Any, *, within: bool = False) -> bool:
    """Whether some part of one side is equal to a stranger in the place of the other's part.

    With `within`, `right` is a container that `left` is looked for in.
    """
    pending = [(left, right)]
    if within:
        with suppress(Exception):
            # Looking in an iterator would use it up.
            if hasattr(right, "__contains__") and _MARK in right:
                return True
        is_listed = isinstance(right, list | tuple | set | frozenset | dict)
        pending = [(left, item) for item in right] if is_listed else []
    seen: set[tuple[int, int]] = set()
    for one, two in pending:
        if {type(one), type(two)} <= _PLAIN or (id(one), id(two)) in seen:
            continue
        seen.add((id(one), id(two)))
        if _accepts_a_stranger(one, two) or _accepts_a_stranger(two, one):
            return True
        if len(seen) < _MOST_PAIRS:
            with suppress(Exception):
                pending += _parts(one, two)
    return False


def _accepts_a_stranger(value: Any, expected: Any) -> bool:
    if type(value) in _BUILT_IN:
        return False
    for make in (other_than, lambda _: object(), _hollow):
        with suppress(Exception):
            if value == make(expected):
                return True
    return False


def _hollow(value: Any) -> Any:
    """An object of the same class as `value`, with nothing else in common."""
    twin = copy.copy(value)
    if twin is value or isinstance(value, tuple(_BUILT_IN)) or not vars(twin):
        return object()
    vars(twin).update({name: object() for name in vars(twin)})
    return twin


def _parts(one: Any, two: Any) -> Iterator[tuple[Any, Any]]:
    """The pairs that comparing the two may go on to compare."""
    if isinstance(one, dict) and isinstance(two, dict):
        yield from zip(one, two, strict=False)
        yield from ((value, dict.get(two, key)) for key, value in dict.items(one))
    elif all(isinstance(side, list | tuple | set | frozenset) for side in (one, two)):
        yield from zip(one, two, strict=False)
    elif type(one) is type(two) and any("__eq__" in vars(k) for k in type(one).__mro__[:-1]):
        slots = (name for kind in type(one).__mro__ for name in vars(kind).get("__slots__", ()))
        for name in [*getattr(one, "__dict__", ()), *slots]:
            yield getattr(one, name, None), getattr(two, name, None)
