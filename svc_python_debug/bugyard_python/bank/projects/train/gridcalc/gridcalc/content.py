"""What a cell holds: a constant or a formula."""

from dataclasses import dataclass

from .nodes import Node
from .parser import parse_formula
from .printer import Printer
from .rewrite import Rewriter
from .values import Value, parse_number


@dataclass(frozen=True)
class Constant:
    """An entry that stands for itself."""

    text: str
    value: Value

    def rewritten(self, rewriter: Rewriter) -> "Constant":
        """Constants have no references to adjust."""
        return self


@dataclass(frozen=True)
class Formula:
    """An entry that is computed."""

    tree: Node

    @property
    def text(self) -> str:
        return "=" + self.tree.accept(Printer())

    def rewritten(self, rewriter: Rewriter) -> "Formula":
        """Make a formula like this one with its references adjusted."""
        return Formula(self.tree.accept(rewriter))


Content = Constant | Formula


def read_entry(text: str) -> Content | None:
    """Interpret what a user typed into a cell.

    :returns: ``None`` for an empty entry.
    :raises FormulaError: For a malformed formula.
    """
    if not text:
        return None
    if text.startswith("="):
        return Formula(parse_formula(text))
    if text.upper() in ("TRUE", "FALSE"):
        return Constant(text, text.upper() == "TRUE")
    number = parse_number(text)
    return Constant(text, text.removeprefix("'") if number is None else number)
