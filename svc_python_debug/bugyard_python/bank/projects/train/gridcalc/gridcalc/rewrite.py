"""Visitors that adjust references when cells are copied or the grid changes shape."""

from dataclasses import dataclass, replace

from .address import Address
from .errors import AddressError
from .nodes import Binary, Call, Coordinate, Literal, Name, Negation, Node, Reference, Visitor
from .parser import BROKEN

_Span = tuple[Coordinate, ...]


class Rewriter(Visitor[Node]):
    """Rebuilds a tree. Subclasses say what becomes of references."""

    def visit_literal(self, node: Literal) -> Node:
        return node

    def visit_name(self, node: Name) -> Node:
        return node

    def visit_negation(self, node: Negation) -> Node:
        return Negation(node.operand.accept(self))

    def visit_binary(self, node: Binary) -> Node:
        return Binary(node.operator, node.left.accept(self), node.right.accept(self))

    def visit_call(self, node: Call) -> Node:
        return Call(node.function, tuple(argument.accept(self) for argument in node.arguments))


@dataclass(frozen=True)
class Translator(Rewriter):
    """Moves the relative parts of references along with a copied formula."""

    down: int
    over: int

    def visit_reference(self, node: Reference) -> Node:
        rows = self._slide(node.rows, self.down)
        columns = self._slide(node.columns, self.over)
        if rows[0].number < 1 or columns[0].number < 1:
            return BROKEN
        return Reference(rows, columns)

    @staticmethod
    def _slide(span: _Span, distance: int) -> _Span:
        moved = [end if end.fixed else end._replace(number=end.number + distance) for end in span]
        return tuple(sorted(moved))


@dataclass(frozen=True)
class Reshaper(Rewriter):
    """Follows cells through an insertion or a deletion.

    :param start: The first row or column inserted or deleted.
    :param count: How many of them.
    :param vertical: Whether they are rows.
    """

    start: int
    count: int
    vertical: bool
    deleting: bool

    def __post_init__(self) -> None:
        if self.start < 1 or self.count < 1:
            raise AddressError("position and count must be at least 1")

    def relocate(self, address: Address) -> Address | None:
        """Find where a cell ends up, or ``None`` if it is deleted."""
        number = self._move(address.row if self.vertical else address.column)
        if number is None:
            return None
        return address._replace(row=number) if self.vertical else address._replace(column=number)

    def visit_reference(self, node: Reference) -> Node:
        span = self._resize(node.rows if self.vertical else node.columns)
        if span is None:
            return BROKEN
        return replace(node, rows=span) if self.vertical else replace(node, columns=span)

    def _move(self, number: int) -> int | None:
        if number < self.start:
            return number
        if not self.deleting:
            return number + self.count
        return number - self.count if number >= self.start + self.count else None

    def _resize(self, span: _Span) -> _Span | None:
        low = self._move(span[0].number)
        high = self._move(span[-1].number)
        if low is None and high is None:
            return None
        numbers = (low or self.start, high or self.start - 1)
        return tuple(Coordinate(numbers[index], end.fixed) for index, end in enumerate(span))
