"""Run a script for a small stack machine, and return the tuple `(ending, printed, stack)`.

The script is words between spaces, run in order on a stack of integers (a list, top last).
- An integer, possibly negative, is pushed. `>x` pops into the variable x, and `$x` pushes that
  variable, which is 0 until it is set.
- `+`, `-`, `*` and `<` pop b, then a, and push a + b, a - b, a * b, or 1 if a < b and else 0.
- `dup` pushes the top again, `swap` exchanges the top two, and `say` pops onto the list `printed`.
- `if A else B end` pops a value and runs A if it is not 0, otherwise B. `else B` is optional.
- `times A end` pops a count and runs A that many times, or not at all if it is under 1.
  Inside, `i` pushes the turn of the innermost loop, from 0; outside all loops it pushes -1.
- `leave` ends the innermost loop at once, or the whole script when it is in none.

Blocks nest and are always well formed. A word that needs more values than the stack has changes
nothing and stops the script with the ending `underflow`. Otherwise the ending is `done`.
"""

from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program

BINARY = ("+", "-", "*", "<")
UNARY = ("dup", "say", "if", "times")


def parse_block(words: list[str], position: int) -> tuple[list[Any], int]:
    nodes: list[Any] = []
    while position < len(words) and words[position] not in ("else", "end"):
        word = words[position]
        body: list[Any] = []
        other: list[Any] = []
        if word in ("if", "times"):
            body, position = parse_block(words, position + 1)
            if words[position] == "else":
                other, position = parse_block(words, position + 1)
        nodes.append((word, body, other))
        position += 1
    return nodes, position


def values_needed(word: str) -> int:
    if word in BINARY or word == "swap":
        return 2
    if word in UNARY or word.startswith(">"):
        return 1
    return 0


def combine(word: str, left: int, right: int) -> int:
    if word == "+":
        return left + right
    if word == "-":
        return left - right
    if word == "*":
        return left * right
    return int(left < right)


class Machine:
    def __init__(self) -> None:
        self.stack: list[int] = []
        self.printed: list[int] = []
        self.variables: dict[str, int] = {}

    def value_of(self, word: str, turn: int) -> int:
        if word == "i":
            return turn
        if word == "dup":
            return self.stack[-1]
        if word.startswith("$"):
            return self.variables.get(word[1:], 0)
        return int(word)

    def simple(self, word: str, turn: int) -> None:
        if word in BINARY:
            right = self.stack.pop()
            left = self.stack.pop()
            self.stack.append(combine(word, left, right))
        elif word == "swap":
            self.stack.append(self.stack.pop(-2))
        elif word == "say":
            self.printed.append(self.stack.pop())
        elif word.startswith(">"):
            self.variables[word[1:]] = self.stack.pop()
        else:
            self.stack.append(self.value_of(word, turn))

    def loop(self, body: list[Any]) -> str:
        count = self.stack.pop()
        for turn in range(count):
            signal = self.block(body, turn)
            if signal == "leave":
                break
            if signal == "underflow":
                return signal
        return "done"

    def step(self, node: Any, turn: int) -> str:
        word, body, other = node
        if len(self.stack) < values_needed(word):
            return "underflow"
        if word == "leave":
            return "leave"
        if word == "times":
            return self.loop(body)
        if word == "if":
            chosen = body if self.stack.pop() != 0 else other
            return self.block(chosen, turn)
        self.simple(word, turn)
        return "done"

    def block(self, nodes: list[Any], turn: int) -> str:
        for node in nodes:
            signal = self.step(node, turn)
            if signal != "done":
                return signal
        return "done"


def run_rule_script(script: str) -> tuple[str, list[int], list[int]]:
    nodes, _ = parse_block(script.split(), 0)
    machine = Machine()
    signal = machine.block(nodes, -1)
    ending = "done" if signal == "leave" else signal
    return ending, machine.printed, machine.stack


def make_value(rng: Random) -> str:
    simple = ["0", "1", "2", "3", "-2", "i", "i", "$x", "$y"]
    if rng.random() < 0.3:
        return f"{rng.choice(simple)} {rng.choice(simple)} {rng.choice(BINARY)}"
    return rng.choice(simple)


def make_statement(rng: Random, depth: int) -> str:
    roll = rng.random()
    if depth and roll < 0.25:
        return f"{rng.choice(['0', '2', '2', '3', 'i'])} times {make_script(rng, depth - 1)} end"
    if depth and roll < 0.5:
        other = f" else {make_script(rng, depth - 1)}" * rng.randint(0, 1)
        return f"{make_value(rng)} if {make_script(rng, depth - 1)}{other} end"
    if roll > 0.88:
        return rng.choice(["leave", "leave", "leave", "swap", "say", ">x", "+", "if end"])
    return f"{make_value(rng)} {rng.choice(['say', 'say', '>x', '>x $x', 'dup', '5 swap'])}"


def make_script(rng: Random, depth: int) -> str:
    return " ".join(make_statement(rng, depth) for _ in range(rng.randint(1, 2) + depth // 2))


def make_input(rng: Random) -> tuple[str]:
    if rng.random() < 0.2:
        inner = f"{make_value(rng)} if i say {rng.choice(['leave', 'i', 'i >x'])} end"
        return (f"3 times {inner} end {make_script(rng, 0)}",)
    return (make_script(rng, 2),)


PROGRAM = Program(
    entry=run_rule_script,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(Category.RECURSION, "self.block(chosen, turn)", "self.block(chosen, -1)"),
        Bug(Category.WRONG_RETURN, "                break\n", "                return signal\n"),
        Bug(Category.MISSING_EDGE_CASE, "self.stack.pop() != 0", "self.stack.pop() > 0"),
        Bug(
            Category.WRONG_VARIABLE,
            "self.variables.get(word[1:], 0)",
            "self.variables.get(word, 0)",
        ),
    ],
)
