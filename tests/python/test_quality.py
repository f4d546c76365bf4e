import ast

import pytest

from bugyard_python.runtime.quality import find_flaws
from bugyard_shared.sandbox.answers.definitions import statements


def failed(body, before=""):
    source = before + "def f(x):\n    " + body.replace("\n", "\n    ")
    return list(find_flaws(statements(ast.parse(source)), ["f"]))


def nested(depth):
    return "".join(" " * level + "if x:\n" for level in range(depth)) + " " * depth + "return 1"


@pytest.mark.parametrize(
    ("check", "at_the_limit", "over_it"),
    [
        ("nesting", nested(4), nested(5)),
        ("complexity", "if x: x += 1\n" * 11, "if x: x += 1\n" * 12),
        ("length", "x += 1\n" * 50, "x += 1\n" * 51),
        ("dead_code", "y = 1\nreturn y", "y = 1\nreturn x"),
        ("dead_code", "a, b = x\nreturn a", "return x\nx += 1"),
        ("dead_code", "while True: x += 1", "if False: x += 1"),
        (
            "swallowed_exceptions",
            "try: x()\nexcept ValueError: return 0",
            "try: x()\nexcept ValueError: pass",
        ),
        (
            "swallowed_exceptions",
            "try: x()\nexcept Exception: raise",
            "try: x()\nexcept: return 0",
        ),
        ("unsafe", "return x.eval()", "return eval(x)"),
        ("unsafe", "return x", "global y\ny = x"),
    ],
)
def test_each_check_draws_its_line(check, at_the_limit, over_it):
    assert failed(at_the_limit) == []
    assert failed(over_it) == [check]


def test_a_chain_of_elifs_is_one_level():
    assert failed("if x: return 1\n" + "elif x: return 2\n" * 8) == []


@pytest.mark.parametrize("unused", ["import re\n", "def spare(): return 1\n"])
def test_unused_imports_and_functions_are_dead_code(unused):
    assert failed("return x", before=unused) == ["dead_code"]
