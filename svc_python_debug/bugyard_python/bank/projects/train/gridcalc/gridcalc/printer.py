"""Writes a syntax tree back as text, in its standard form."""

from .address import column_letters
from .nodes import PRECEDENCE, Binary, Call, Literal, Name, Negation, Node, Reference, Visitor


class Printer(Visitor[str]):
    """Spells a formula without its leading equals sign."""

    def visit_literal(self, node: Literal) -> str:
        return node.text

    def visit_reference(self, node: Reference) -> str:
        return ":".join(
            f"{'$' * column.fixed}{column_letters(column.number)}{'$' * row.fixed}{row.number}"
            for row, column in zip(node.rows, node.columns, strict=True)
        )

    def visit_name(self, node: Name) -> str:
        return node.name

    def visit_negation(self, node: Negation) -> str:
        return "-" + self._bracket(node.operand, len(PRECEDENCE))

    def visit_binary(self, node: Binary) -> str:
        level = PRECEDENCE[node.operator]
        left = self._bracket(node.left, level)
        right = self._bracket(node.right, level + 1)
        return f"{left}{node.operator}{right}"

    def visit_call(self, node: Call) -> str:
        arguments = ",".join(argument.accept(self) for argument in node.arguments)
        return f"{node.function}({arguments})"

    def _bracket(self, node: Node, lowest: int) -> str:
        """Spell an operand, in brackets if it binds less tightly than ``lowest``."""
        text = node.accept(self)
        if isinstance(node, Binary) and PRECEDENCE[node.operator] < lowest:
            return f"({text})"
        return text
