"""Evaluate an integer spreadsheet formula, which is always well formed.

It holds whole numbers, cell names (an upper-case letter and a digit), brackets, calls of `MIN`
and `MAX` with one or more comma-separated arguments, and operators; spaces mean nothing. Unary
`-` binds tightest, then `*` and `/`, then `+` and `-`. Binary operators group from the left.
Division truncates towards zero, and division by zero raises ValueError. `cells` gives each cell
as an int or a string that spells one; a cell that is absent or the empty string counts as 0.
Return an int.
"""

import re
from random import Random

from bugyard_python.authoring import Bug, Category, Program


def divide(left: int, right: int) -> int:
    if right == 0:
        raise ValueError("division by zero")
    quotient = abs(left) // abs(right)
    return quotient if (left < 0) == (right < 0) else -quotient


class Formula:
    def __init__(self, text: str, cells: dict[str, int | str]) -> None:
        self.tokens = [*re.findall(r"\w+|\S", text), ""]
        self.cells = cells
        self.position = 0

    def peek(self) -> str:
        return self.tokens[self.position]

    def take(self) -> str:
        self.position += 1
        return self.tokens[self.position - 1]

    def expression(self) -> int:
        value = self.term()
        while self.peek() in ("+", "-"):
            if self.take() == "+":
                value += self.term()
            else:
                value -= self.term()
        return value

    def term(self) -> int:
        value = self.factor()
        while self.peek() in ("*", "/"):
            operator = self.take()
            right = self.factor()
            value = value * right if operator == "*" else divide(value, right)
        return value

    def arguments(self) -> list[int]:
        values = []
        while self.take() != ")":
            values.append(self.expression())
        return values

    def factor(self) -> int:
        token = self.take()
        if token == "-":
            return -self.factor()
        if token == "(":
            value = self.expression()
            self.take()
            return value
        if token in ("MIN", "MAX"):
            values = self.arguments()
            return min(values) if token == "MIN" else max(values)
        if token.isdigit():
            return int(token)
        return int(self.cells.get(token) or 0)


def evaluate_formula(text: str, cells: dict[str, int | str]) -> int:
    return Formula(text, cells).expression()


def make_operand(rng: Random, depth: int) -> str:
    sign = rng.choice(["", "", "", "-"])
    if depth and rng.random() < 0.3:
        name = rng.choice(["", "", "MIN", "MAX"])
        parts = [make_formula(rng, depth - 1) for _ in range(rng.randint(1, 3) if name else 1)]
        return f"{sign}{name}({','.join(parts)})"
    return sign + rng.choice(["A1", "B2", "1", "2", "3", "7", "12", "25"])


def make_formula(rng: Random, depth: int) -> str:
    text = make_operand(rng, depth)
    for _ in range(rng.randint(0, 2) + depth):
        text += rng.choice(["+", " - ", "-", "*", "/"]) + make_operand(rng, depth)
    return text


def make_input(rng: Random) -> tuple[str, dict[str, int | str]]:
    values: list[int | str] = [4, -9, "6", "-5", "", 11, "30"]
    return make_formula(rng, 1), {
        name: rng.choice(values) for name in ("A1", "B2") if rng.random() < 0.9
    }


PROGRAM = Program(
    entry=evaluate_formula,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(Category.RECURSION, "value -= self.term()", "value -= self.expression()"),
        Bug(Category.RECURSION, "right = self.factor()", "right = self.term()"),
        Bug(Category.RECURSION, "return -self.factor()", "return -self.expression()"),
        Bug(Category.TYPE_ERROR, "int(self.cells.get(token) or 0)", "self.cells.get(token) or 0"),
    ],
)
