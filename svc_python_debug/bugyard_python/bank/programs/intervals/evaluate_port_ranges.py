"""Evaluate an expression over sets of port numbers.

An operand is a number `7`, an inclusive range `3-9` (empty if it runs backwards), an expression in
parentheses, or `!` before an operand, which gives the ports from 0 to `highest` that are not in
it. Ports above `highest` are dropped wherever they are written. `&` intersects and binds tighter
than `,` (union) and `~` (difference), which share a level and group from the left. The expression
is well formed and has no spaces. Return the set as its maximal runs of consecutive ports,
inclusive `(low, high)` tuples in increasing order.
"""

from random import Random

from bugyard_python.authoring import Bug, Category, Program


class Reader:
    def __init__(self, text: str, highest: int) -> None:
        self.text = text
        self.position = 0
        self.everything = set(range(highest + 1))

    def accept(self, symbol: str) -> bool:
        if self.text.startswith(symbol, self.position):
            self.position += 1
            return True
        return False

    def number(self) -> int:
        begin = self.position
        while self.position < len(self.text) and self.text[self.position].isdigit():
            self.position += 1
        return int(self.text[begin : self.position])

    def operand(self) -> set[int]:
        if self.accept("!"):
            return self.everything - self.operand()
        if self.accept("("):
            inner = self.expression()
            self.accept(")")
            return inner
        low = self.number()
        high = self.number() if self.accept("-") else low
        return self.everything & set(range(low, high + 1))

    def term(self) -> set[int]:
        ports = self.operand()
        while self.accept("&"):
            ports = ports & self.operand()
        return ports

    def expression(self) -> set[int]:
        ports = self.term()
        while True:
            if self.accept(","):
                ports = ports | self.term()
            elif self.accept("~"):
                ports = ports - self.term()
            else:
                return ports


def evaluate_port_ranges(text: str, highest: int) -> list[tuple[int, int]]:
    runs: list[tuple[int, int]] = []
    for port in sorted(Reader(text, highest).expression()):
        if runs and runs[-1][1] == port - 1:
            runs[-1] = (runs[-1][0], port)
        else:
            runs.append((port, port))
    return runs


def make_text(rng: Random, depth: int) -> str:
    if depth == 0:
        low = rng.randint(0, 12)
        return rng.choice(["", "", "!"]) + (
            f"{low}-{max(0, low + rng.randint(-1, 8))}" if rng.random() < 0.75 else str(low)
        )
    text = make_text(rng, depth - 1) + rng.choice(",,~&") + make_text(rng, rng.randrange(depth))
    return rng.choice(["{}", "{}", "({})", "!({})"]).format(text)


def make_input(rng: Random) -> tuple[object, ...]:
    return make_text(rng, rng.randint(1, 3)), rng.randint(9, 17)


PROGRAM = Program(
    entry=evaluate_port_ranges,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(
            Category.RECURSION,
            "self.everything - self.operand()",
            "self.everything - self.expression()",
        ),
        Bug(Category.RECURSION, "ports - self.term()", "ports - self.expression()"),
        Bug(Category.MISSING_EDGE_CASE, '            self.accept(")")\n', ""),
    ],
)
