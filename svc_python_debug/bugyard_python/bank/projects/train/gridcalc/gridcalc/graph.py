"""Keeps track of which formulas mention which cells."""

from collections import Counter
from collections.abc import Iterable, Mapping

from .address import Address, Area
from .nodes import Binary, Call, Literal, Name, Negation, Node, Reference, Visitor

_Mentions = list[Area | str]


class _Collector(Visitor[_Mentions]):
    """Lists the areas and names in a tree, with the areas that the names stand for."""

    def __init__(self, names: Mapping[str, Node]) -> None:
        self._names = names

    def visit_literal(self, node: Literal) -> _Mentions:
        return []

    def visit_reference(self, node: Reference) -> _Mentions:
        return [node.area]

    def visit_name(self, node: Name) -> _Mentions:
        target = self._names.get(node.name)
        return [node.name, *(target.accept(self) if target else [])]

    def visit_negation(self, node: Negation) -> _Mentions:
        return node.operand.accept(self)

    def visit_binary(self, node: Binary) -> _Mentions:
        return node.left.accept(self) + node.right.accept(self)

    def visit_call(self, node: Call) -> _Mentions:
        return [mention for argument in node.arguments for mention in argument.accept(self)]


class DependencyGraph:
    """The edges between formulas and what they read.

    :param names: A live view of the sheet's names.
    """

    def __init__(self, names: Mapping[str, Node]) -> None:
        self._collector = _Collector(names)
        self._mentions: dict[Address, _Mentions] = {}
        self._readers: dict[Address, list[Address]] = {}

    def link(self, address: Address, tree: Node) -> None:
        """Record what the formula in a cell mentions."""
        self._mentions[address] = list(dict.fromkeys(tree.accept(self._collector)))
        self._readers.clear()

    def unlink(self, address: Address) -> None:
        """Record that a cell holds no formula."""
        if self._mentions.pop(address, None):
            self._readers.clear()

    def areas(self, address: Address) -> list[Area]:
        """List the areas that a cell reads, in order of first mention."""
        return [item for item in self._mentions.get(address, []) if isinstance(item, Area)]

    def reads(self, address: Address, cells: Iterable[Address]) -> bool:
        """Tell whether the formula at ``address`` mentions any of the cells."""
        return any(cell in area for cell in cells for area in self.areas(address))

    def readers(self, address: Address) -> list[Address]:
        """List the formulas that mention a cell, in reading order."""
        if address not in self._readers:
            found = [reader for reader in self._mentions if self.reads(reader, [address])]
            self._readers[address] = sorted(found)
        return self._readers[address]

    def users(self, name: str) -> list[Address]:
        """List the formulas that mention a name, defined or not."""
        return [address for address, mentions in self._mentions.items() if name in mentions]

    def downstream(self, origins: Iterable[Address]) -> set[Address]:
        """Find the cells that depend on the origins through any number of formulas."""
        reached: set[Address] = set()
        pending = list(origins)
        while pending:
            fresh = [reader for reader in self.readers(pending.pop()) if reader not in reached]
            reached.update(fresh)
            pending.extend(fresh)
        return reached

    def schedule(self, origins: set[Address]) -> tuple[list[Address], list[Address]]:
        """Order the origins and their dependents so that each comes after what it reads.

        :returns: The ordered cells, and those which a cycle keeps from being ordered.
        """
        cells = sorted(origins | self.downstream(origins))
        waiting = Counter(reader for cell in cells for reader in self.readers(cell))
        ordered = [cell for cell in cells if not waiting[cell]]
        for cell in ordered:
            for reader in self.readers(cell):
                waiting[reader] -= 1
                if not waiting[reader]:
                    ordered.append(reader)
        return ordered, [cell for cell in cells if waiting[cell]]
