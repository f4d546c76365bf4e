"""The exceptions of the package."""

from collections.abc import Mapping
from typing import TypeVar

Item = TypeVar("Item")


class RailyardError(Exception):
    """Base class of everything the package raises."""


class LayoutError(RailyardError):
    """The track is described inconsistently, or a name is not part of it."""


class TimetableError(RailyardError):
    """A service or a connection is described inconsistently."""


class OperationError(RailyardError):
    """A command does not suit the present state of the railway."""


class RouteRefusedError(OperationError):
    """The interlocking cannot safely set a route."""

    def __init__(self, reason: str) -> None:
        super().__init__(f"route refused: {reason}")
        self.reason = reason


def look_up_by_name(items_by_name: Mapping[str, Item], name: str) -> Item:
    """Find a part of the layout, or the state kept for it."""
    if name not in items_by_name:
        raise LayoutError(f"unknown name: {name}")
    return items_by_name[name]
