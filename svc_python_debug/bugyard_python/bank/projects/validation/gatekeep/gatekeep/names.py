"""The spelling of names, paths and permissions."""

import re
from collections.abc import Iterable

from .errors import InvalidName, InvalidValue

ROOT = "/"
_NAME = r"[a-z][a-z0-9_-]*"


def _require(*, pattern: str, text: str, what: str) -> None:
    if not re.fullmatch(pattern, text):
        raise InvalidName(f"bad {what}: {text}")


def check_name(name: str) -> None:
    _require(pattern=_NAME, text=name, what="name")


def check_path(path: str) -> None:
    _require(pattern=r"/|(/[a-z0-9_-]+)+", text=path, what="path")


def check_action(action: str) -> None:
    _require(pattern=f"{_NAME}:{_NAME}", text=action, what="action")


def check_positive(**values: int) -> None:
    for name, value in values.items():
        if value < 1:
            raise InvalidValue(f"{name} must be at least 1")


def permission_set(permissions: Iterable[str]) -> frozenset[str]:
    listed = list(permissions)
    for permission in listed:
        _require(pattern=rf"\*|{_NAME}:(\*|{_NAME})", text=permission, what="permission")
    return frozenset(listed)


def covers(*, permissions: frozenset[str], wanted: str) -> bool:
    """Whether the permissions include an action, or all that a wildcard stands for."""
    kind, _, _ = wanted.partition(":")
    return not permissions.isdisjoint((wanted, f"{kind}:*", "*"))


def parent_of(path: str) -> str:
    return path.rpartition("/")[0] or ROOT


def lineage(path: str) -> list[str]:
    """The path and its ancestors, nearest first."""
    if path == ROOT:
        return [ROOT]
    return [path, *lineage(parent_of(path))]


def within(*, path: str, top: str) -> bool:
    return top in lineage(path)


def rebase(*, path: str, old: str, new: str) -> str:
    """Where a path is after `old` has moved to `new`."""
    if not within(path=path, top=old):
        return path
    return new + path.removeprefix(old)
