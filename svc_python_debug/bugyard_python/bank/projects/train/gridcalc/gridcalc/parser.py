"""Turns the text of a formula into a syntax tree."""

import re
from typing import NamedTuple

from .address import column_number
from .errors import CellError, FormulaError
from .nodes import PRECEDENCE, Binary, Call, Coordinate, Literal, Name, Negation, Node, Reference
from .values import NUMBER_PATTERN

BROKEN = Literal(CellError.REF.value, CellError.REF)

_CELL = r"(\$?)([A-Za-z]+)(\$?)([1-9][0-9]*)"
_TOKEN = re.compile(
    rf"(?P<reference>{_CELL}(?::{_CELL})?)"
    rf"|(?P<number>{NUMBER_PATTERN})"
    r'|(?P<text>"(?:[^"]|"")*")'
    r"|(?P<word>[A-Za-z_]+)"
    r"|(?P<symbol><=|>=|<>|#REF!|\S)"
)


class _Token(NamedTuple):
    kind: str | None
    text: str
    position: int


def parse_reference(text: str) -> Reference:
    """Build the node for a well-formed cell or range, putting its corners in order."""
    rows = []
    columns = []
    for column_sign, letters, row_sign, digits in re.findall(_CELL, text):
        rows.append(Coordinate(int(digits), bool(row_sign)))
        columns.append(Coordinate(column_number(letters), bool(column_sign)))
    return Reference(tuple(sorted(rows)), tuple(sorted(columns)))


def parse_formula(text: str) -> Node:
    """Parse a formula.

    :param text: The whole entry, with its leading equals sign.
    :raises FormulaError: At the first token that does not fit.
    """
    return _Parser(text).formula()


class _Parser:
    """A precedence-climbing parser over a stack of tokens."""

    def __init__(self, text: str) -> None:
        tokens = [_Token(m.lastgroup, m[0], m.start()) for m in _TOKEN.finditer(text)]
        self._tokens = [_Token("end", "", len(text)), *reversed(tokens)]

    def formula(self) -> Node:
        self._expect("=")
        node = self._expression()
        self._expect("")
        return node

    def _take(self, text: str) -> bool:
        found = self._tokens[-1].text == text
        if found:
            self._tokens.pop()
        return found

    def _expect(self, text: str) -> None:
        if not self._take(text):
            raise FormulaError(self._tokens[-1].position)

    def _expression(self, lowest: int = 0) -> Node:
        node = self._operand()
        while (operator := self._tokens[-1].text) in PRECEDENCE and PRECEDENCE[operator] >= lowest:
            self._tokens.pop()
            node = Binary(operator, node, self._expression(PRECEDENCE[operator] + 1))
        return node

    def _operand(self) -> Node:
        if self._take("-"):
            return Negation(self._operand())
        if self._take("("):
            node = self._expression()
            self._expect(")")
            return node
        if self._take(BROKEN.text):
            return BROKEN
        token = self._tokens.pop()
        if token.kind == "reference":
            return parse_reference(token.text)
        if token.kind == "number":
            return Literal(token.text, float(token.text))
        if token.kind == "text":
            return Literal(token.text, token.text[1:-1].replace('""', '"'))
        if token.kind == "word":
            return self._word(token.text.upper())
        raise FormulaError(token.position)

    def _word(self, word: str) -> Node:
        if self._take("("):
            return Call(word, self._arguments())
        if word in ("TRUE", "FALSE"):
            return Literal(word, word == "TRUE")
        return Name(word)

    def _arguments(self) -> tuple[Node, ...]:
        if self._take(")"):
            return ()
        arguments = [self._expression()]
        while self._take(","):
            arguments.append(self._expression())
        self._expect(")")
        return tuple(arguments)
