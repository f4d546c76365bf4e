"""The public face of the package."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from .address import Address, Area, column_number
from .content import Content, read_entry
from .engine import Engine
from .errors import NamingError
from .history import Edit, History
from .parser import parse_reference
from .printer import Printer
from .rewrite import Reshaper, Translator
from .values import Value


def _labels(addresses: list[Address]) -> list[str]:
    return [str(address) for address in addresses]


class Sheet:
    """A grid of cells whose values are always up to date.

    Every method that edits returns the addresses whose values changed, in reading order.

    :param undo_limit: How many steps can be undone.
    """

    def __init__(self, undo_limit: int = 20) -> None:
        self._engine = Engine()
        self._history = History(undo_limit)

    @property
    def evaluations(self) -> int:
        """How many times a formula has been evaluated so far."""
        return self._engine.evaluations

    def value(self, address: str) -> Value:
        """Read a cell's value, ``None`` if it is empty."""
        return self._engine.values.get(Address.parse(address))

    def values(self, area: str) -> list[list[Value]]:
        """Read the values of a range, row by row."""
        return [[self._engine.values.get(cell) for cell in row] for row in Area.parse(area).rows()]

    def entry(self, address: str) -> str:
        """Read what a cell holds, as it would be typed."""
        content = self._engine.contents.get(Address.parse(address))
        return content.text if content else ""

    def extent(self) -> str | None:
        """Find the smallest range that holds every filled cell."""
        if not self._engine.contents:
            return None
        rows = [address.row for address in self._engine.contents]
        columns = [address.column for address in self._engine.contents]
        return str(Area(Address(min(rows), min(columns)), Address(max(rows), max(columns))))

    def precedents(self, address: str) -> list[str]:
        """List the cells and ranges that a formula mentions."""
        return [str(area) for area in self._engine.graph.areas(Address.parse(address))]

    def dependents(self, address: str, transitive: bool = False) -> list[str]:
        """List the formulas that mention a cell.

        :param transitive: Also list those that reach it through other formulas.
        """
        cell = Address.parse(address)
        graph = self._engine.graph
        return _labels(sorted(graph.downstream([cell])) if transitive else graph.readers(cell))

    def set(self, address: str, entry: str) -> list[str]:
        """Type an entry into a cell."""
        return self.update({address: entry})

    def update(self, entries: Mapping[str, str]) -> list[str]:
        """Type several entries at once: all of them, or none if one is malformed."""
        cells = {Address.parse(address): read_entry(entry) for address, entry in entries.items()}
        return self._commit(Edit(cells))

    def clear(self, area: str) -> list[str]:
        """Empty a range."""
        bounds = Area.parse(area)
        return self._commit(Edit({cell: None for cell in self._engine.contents if cell in bounds}))

    def copy(self, source: str, target: str) -> list[str]:
        """Copy a range, repeating it to fill the target.

        :param target: A range to fill, or the top left cell of a single copy.
        """
        origin = Area.parse(source)
        goal = Area.parse(target)
        single = goal.first == goal.last
        pattern = origin.rows()
        cells: dict[Address, Content | None] = {}
        for down in range(origin.height if single else goal.height):
            for over in range(origin.width if single else goal.width):
                old = pattern[down % origin.height][over % origin.width]
                new = Address(goal.first.row + down, goal.first.column + over)
                translator = Translator(new.row - old.row, new.column - old.column)
                content = self._engine.contents.get(old)
                cells[new] = content.rewritten(translator) if content else None
        return self._commit(Edit(cells))

    def insert_rows(self, row: int, count: int = 1) -> list[str]:
        """Insert empty rows above ``row``."""
        return self._reshape(Reshaper(row, count, vertical=True, deleting=False))

    def delete_rows(self, row: int, count: int = 1) -> list[str]:
        """Delete rows from ``row`` downwards."""
        return self._reshape(Reshaper(row, count, vertical=True, deleting=True))

    def insert_columns(self, column: str, count: int = 1) -> list[str]:
        """Insert empty columns to the left of ``column``."""
        return self._reshape(Reshaper(column_number(column), count, vertical=False, deleting=False))

    def delete_columns(self, column: str, count: int = 1) -> list[str]:
        """Delete columns from ``column`` rightwards."""
        return self._reshape(Reshaper(column_number(column), count, vertical=False, deleting=True))

    def names(self) -> dict[str, str]:
        """Map every name, in alphabetical order, to what it stands for."""
        names = self._engine.names
        return {name: names[name].accept(Printer()) for name in sorted(names)}

    def define(self, name: str, area: str) -> list[str]:
        """Make a name stand for a cell or a range.

        :raises NamingError: If formulas could not spell the name.
        """
        key = name.upper()
        if not re.fullmatch(r"[A-Za-z_]+", name) or key in ("TRUE", "FALSE"):
            raise NamingError(f"bad name: {name}")
        return self._commit(Edit(names={key: parse_reference(str(Area.parse(area)))}))

    def undefine(self, name: str) -> list[str]:
        """Remove a name.

        :raises NamingError: If it is not defined.
        """
        key = name.upper()
        if key not in self._engine.names:
            raise NamingError(f"unknown name: {name}")
        return self._commit(Edit(names={key: None}))

    @property
    def undo_depth(self) -> int:
        """How many steps can be undone."""
        return len(self._history.past)

    @property
    def redo_depth(self) -> int:
        """How many steps can be redone."""
        return len(self._history.future)

    def undo(self) -> list[str]:
        """Take back the latest step."""
        inverse, changed = self._engine.apply(self._history.take(self._history.past, "undo"))
        self._history.future.append(inverse)
        return _labels(changed)

    def redo(self) -> list[str]:
        """Repeat the step most recently undone."""
        inverse, changed = self._engine.apply(self._history.take(self._history.future, "redo"))
        self._history.past.append(inverse)
        return _labels(changed)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Make the edits in a ``with`` block one step, or take them back if it raises."""
        self._history.open_group()
        try:
            yield
        except BaseException:
            self._engine.apply(self._history.close_group())
            raise
        self._history.record(self._history.close_group())

    def _commit(self, edit: Edit) -> list[str]:
        inverse, changed = self._engine.apply(edit)
        self._history.record(inverse)
        return _labels(changed)

    def _reshape(self, reshaper: Reshaper) -> list[str]:
        edit = Edit(dict.fromkeys(self._engine.contents))
        for address, content in self._engine.contents.items():
            destination = reshaper.relocate(address)
            if destination is not None:
                edit.cells[destination] = content.rewritten(reshaper)
        for name, target in self._engine.names.items():
            edit.names[name] = target.accept(reshaper)
        return self._commit(edit)
