"""Edits, and the stacks that undo and redo them."""

from dataclasses import dataclass, field

from .address import Address
from .content import Content
from .errors import HistoryError
from .nodes import Node


@dataclass(frozen=True)
class Edit:
    """New contents for some cells and new targets for some names. ``None`` removes."""

    cells: dict[Address, Content | None] = field(default_factory=dict)
    names: dict[str, Node | None] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.cells or self.names)

    def then(self, later: "Edit") -> "Edit":
        """Combine two edits into one with the effect of both in turn."""
        return Edit(self.cells | later.cells, self.names | later.names)


class History:
    """Holds, for each step, the edit that reverses it.

    :param limit: How many steps can be undone.
    """

    def __init__(self, limit: int) -> None:
        if limit < 1:
            raise HistoryError("the undo limit must be at least 1")
        self._limit = limit
        self.past: list[Edit] = []
        self.future: list[Edit] = []
        self._groups: list[Edit] = []

    def record(self, inverse: Edit) -> None:
        """Note a change that was just made, in the innermost open group if there is one."""
        if self._groups:
            self._groups[-1] = inverse.then(self._groups[-1])
        elif inverse:
            self.past.append(inverse)
            del self.past[: -self._limit]
            self.future.clear()

    def open_group(self) -> None:
        """Start gathering changes into one step."""
        self._groups.append(Edit())

    def close_group(self) -> Edit:
        """Stop gathering.

        :returns: The edit that reverses everything in the group.
        """
        return self._groups.pop()

    def take(self, stack: list[Edit], action: str) -> Edit:
        """Remove the latest step from :attr:`past` or :attr:`future`.

        :raises HistoryError: If there is none, or a group is open.
        """
        if self._groups:
            raise HistoryError(f"cannot {action} inside a transaction")
        if not stack:
            raise HistoryError(f"nothing to {action}")
        return stack.pop()
