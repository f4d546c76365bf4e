"""Computes the value of one formula from the values of other cells."""

import math
import operator
from collections.abc import Callable, Mapping

from .address import Address
from .errors import CellError, Failure
from .functions import BUILTINS
from .nodes import Binary, Call, Literal, Name, Negation, Node, Reference, Visitor
from .values import Block, Operand, Value, finite, scalar, sort_key, to_boolean, to_number, to_text

_ARITHMETIC: Mapping[str, Callable[[float, float], float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": math.pow,
}
_COMPARISONS = {
    "=": operator.eq,
    "<>": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


class Evaluator(Visitor[Operand]):
    """Evaluates trees against live views of a sheet's values and names."""

    def __init__(self, values: Mapping[Address, Value], names: Mapping[str, Node]) -> None:
        self._values = values
        self._names = names

    def evaluate(self, node: Node) -> Value:
        """Compute a single value. Whatever goes wrong comes back as an error value."""
        try:
            value = scalar(node.accept(self))
        except Failure as failure:
            return failure.error
        except ZeroDivisionError:
            return CellError.DIV0
        except (OverflowError, ValueError):
            return CellError.NUM
        return 0.0 if value is None else value

    def visit_literal(self, node: Literal) -> Operand:
        return node.value

    def visit_reference(self, node: Reference) -> Operand:
        return Block(node.area, self._values)

    def visit_name(self, node: Name) -> Operand:
        if node.name not in self._names:
            return CellError.NAME
        return self._names[node.name].accept(self)

    def visit_negation(self, node: Negation) -> Operand:
        return -to_number(node.operand.accept(self))

    def visit_binary(self, node: Binary) -> Operand:
        left = scalar(node.left.accept(self))
        right = scalar(node.right.accept(self))
        if node.operator == "&":
            return to_text(left) + to_text(right)
        if node.operator in _COMPARISONS:
            return bool(_COMPARISONS[node.operator](sort_key(left, right), sort_key(right, left)))
        return finite(_ARITHMETIC[node.operator](to_number(left), to_number(right)))

    def visit_call(self, node: Call) -> Operand:
        if node.function == "IF":
            return self._choose(node.arguments)
        if node.function == "IFERROR":
            return self._recover(node.arguments)
        if node.function not in BUILTINS:
            return CellError.NAME
        builtin = BUILTINS[node.function]
        if not builtin.fewest <= len(node.arguments) <= builtin.most:
            return CellError.VALUE
        return builtin.run(*(argument.accept(self) for argument in node.arguments))

    def _choose(self, arguments: tuple[Node, ...]) -> Operand:
        if len(arguments) not in (2, 3):
            return CellError.VALUE
        condition, chosen, *otherwise = arguments
        if to_boolean(condition.accept(self)):
            return chosen.accept(self)
        return otherwise[0].accept(self) if otherwise else False

    def _recover(self, arguments: tuple[Node, ...]) -> Operand:
        if len(arguments) != 2:
            return CellError.VALUE
        attempt, fallback = arguments
        value = self.evaluate(attempt)
        return fallback.accept(self) if isinstance(value, CellError) else value
