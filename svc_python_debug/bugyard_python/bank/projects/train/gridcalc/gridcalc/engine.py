"""Stores contents and names, and keeps the values in step with them."""

from collections.abc import Mapping
from typing import TypeVar

from .address import Address
from .content import Content, Formula
from .errors import CellError
from .evaluator import Evaluator
from .graph import DependencyGraph
from .history import Edit
from .nodes import Node
from .values import Value, identical

_K = TypeVar("_K")
_V = TypeVar("_V")


def _overwrite(table: dict[_K, _V], updates: Mapping[_K, _V | None]) -> dict[_K, _V | None]:
    """Update a table in place.

    :returns: The former entry of each key that really changed.
    """
    former = {key: table.get(key) for key, entry in updates.items() if table.get(key) != entry}
    for key in former:
        entry = updates[key]
        if entry is None:
            del table[key]
        else:
            table[key] = entry
    return former


class Engine:
    """The state of a sheet, changed only through :meth:`apply`."""

    def __init__(self) -> None:
        self.contents: dict[Address, Content] = {}
        self.names: dict[str, Node] = {}
        self.values: dict[Address, Value] = {}
        self.graph = DependencyGraph(self.names)
        self.evaluations = 0
        self._evaluator = Evaluator(self.values, self.names)
        self._circular: set[Address] = set()

    def apply(self, edit: Edit) -> tuple[Edit, list[Address]]:
        """Carry out an edit and recalculate.

        :returns: The edit that reverses it, and the cells whose values changed.
        """
        inverse = Edit(_overwrite(self.contents, edit.cells), _overwrite(self.names, edit.names))
        stale = set(inverse.cells)
        for name in inverse.names:
            stale.update(self.graph.users(name))
        for address in stale:
            self._relink(address)
        return inverse, self._recalculate(stale)

    def _relink(self, address: Address) -> None:
        content = self.contents.get(address)
        if isinstance(content, Formula):
            self.graph.link(address, content.tree)
        else:
            self.graph.unlink(address)

    def _recalculate(self, stale: set[Address]) -> list[Address]:
        ordered, blocked = self.graph.schedule(stale)
        changed = []
        for address in ordered:
            if address in stale and self._store(address, self._compute(address)):
                changed.append(address)
                stale.update(self.graph.readers(address))
        for address in blocked:
            if self._store(address, CellError.CYCLE):
                changed.append(address)
        return sorted(changed)

    def _compute(self, address: Address) -> Value:
        content = self.contents.get(address)
        if not isinstance(content, Formula):
            return content.value if content else None
        if self.graph.reads(address, self._circular):
            return CellError.CYCLE
        self.evaluations += 1
        return self._evaluator.evaluate(content.tree)

    def _store(self, address: Address, value: Value) -> bool:
        """Keep a cell's value, and tell whether it differs from the one before."""
        if identical(self.values.get(address), value):
            return False
        if value is None:
            del self.values[address]
        else:
            self.values[address] = value
        if value is CellError.CYCLE:
            self._circular.add(address)
        else:
            self._circular.discard(address)
        return True
