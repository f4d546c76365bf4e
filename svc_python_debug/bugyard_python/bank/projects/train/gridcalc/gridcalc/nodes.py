"""The syntax tree of a formula, and the base class of its visitors."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from .address import Address, Area
from .values import Value

T = TypeVar("T")

#: How tightly each binary operator binds.
PRECEDENCE = {
    operator: level
    for level, group in enumerate(("= <> < <= > >=", "&", "+ -", "* /", "^"))
    for operator in group.split()
}


class Coordinate(NamedTuple):
    """A row or column number in a reference; ``fixed`` is its dollar sign."""

    number: int
    fixed: bool


class Node:
    """An immutable part of a formula."""

    def accept(self, visitor: "Visitor[T]") -> T:
        """Call the visitor's method for this kind of node."""
        result: T = getattr(visitor, f"visit_{type(self).__name__.lower()}")(self)
        return result


@dataclass(frozen=True)
class Literal(Node):
    text: str
    value: Value


@dataclass(frozen=True)
class Reference(Node):
    """A cell (one row, one column) or a range (two of each, in ascending order)."""

    rows: tuple[Coordinate, ...]
    columns: tuple[Coordinate, ...]

    @property
    def area(self) -> Area:
        return Area(
            Address(self.rows[0].number, self.columns[0].number),
            Address(self.rows[-1].number, self.columns[-1].number),
        )


@dataclass(frozen=True)
class Name(Node):
    name: str


@dataclass(frozen=True)
class Negation(Node):
    operand: Node


@dataclass(frozen=True)
class Binary(Node):
    operator: str
    left: Node
    right: Node


@dataclass(frozen=True)
class Call(Node):
    function: str
    arguments: tuple[Node, ...]


class Visitor(ABC, Generic[T]):
    """An operation on syntax trees, with one method for each kind of node."""

    @abstractmethod
    def visit_literal(self, node: Literal) -> T:
        """Handle a number, a text, a boolean or ``#REF!``."""

    @abstractmethod
    def visit_reference(self, node: Reference) -> T:
        """Handle a cell or a range."""

    @abstractmethod
    def visit_name(self, node: Name) -> T:
        """Handle a name."""

    @abstractmethod
    def visit_negation(self, node: Negation) -> T:
        """Handle a leading minus."""

    @abstractmethod
    def visit_binary(self, node: Binary) -> T:
        """Handle an operator between two operands."""

    @abstractmethod
    def visit_call(self, node: Call) -> T:
        """Handle a function call."""
