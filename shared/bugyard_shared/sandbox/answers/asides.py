"""Code in a reply that is, by its form alone, not offered as the answer. None of it is run."""

import ast
import re
import sys
from collections.abc import Sequence
from functools import cached_property

from bugyard_shared.sandbox.answers.definitions import (
    FUNCTIONS,
    IMPORTS,
    Statement,
    all_bound,
    free_names,
    lines_of,
    statements,
)
from bugyard_shared.sandbox.python_code import Found, parse

_DEFINED = re.compile(r"^(?:def|class) (\w+)", re.M)
_OTHER_NAMES = re.compile(
    r"^(?:import |from \S+ import )(\([^)]*|.*)|^(?!class )(\w[\w, ]*)[:=]", re.M
)
_COMPOUND = re.compile(r"^(?:if|try|for|while|with)\b", re.M)
_COMMENT = re.compile(r"(?:^|(?<=\s))#.*")
_ELISION = re.compile(r"# ?(?:\.\.\.|…)|#.{0,60}?\b(?:rest|unchanged|as (?:above|before))\b", re.I)


class Shown:
    """The broken program. It is parsed only when a reply calls for that."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.defined: list[str] = _DEFINED.findall(source)
        """Its functions and classes."""

    @cached_property
    def names(self) -> set[str]:
        """At least the names that it binds."""
        if _COMPOUND.search(self.source):
            return all_bound(self.body)
        others = " ".join(map("".join, _OTHER_NAMES.findall(self.source)))
        return {*self.defined, *re.findall(r"\w+", others)}

    @cached_property
    def body(self) -> list[Statement]:
        return statements_of(parse(self.source))

    def has(self, statement: Statement) -> bool:
        """Whether it has this statement, whatever the layout, comments and docstring."""
        rivals = [each for each in self.body if each.binds == statement.binds]
        alike = [each for each in rivals if abs(len(each.nodes) - len(statement.nodes)) <= 2]
        return any(_essence(each.node) == _essence(statement.node) for each in alike)


def statements_of(found: Found) -> list[Statement]:
    return statements(found.tree) if found.tree else []


def _essence(node: ast.stmt) -> list[str]:
    if isinstance(node, FUNCTIONS):
        return [*map(ast.dump, [*node.decorator_list, node.args, *_after_docstring(node)])]
    return [ast.dump(node)]


def _after_docstring(function: ast.FunctionDef | ast.AsyncFunctionDef) -> list[ast.stmt]:
    return function.body[ast.get_docstring(function, clean=False) is not None :]


def without_stubs(code: Found, shown: Shown) -> Found:
    """`code` without the shown functions that it only names, as a stub or an import does."""
    stubs = [node for node in code.tree.body if _is_stub(node, shown)] if code.tree else []
    if not stubs:
        return code
    taken = {number for node in stubs for number in lines_of(node)}
    return parse("\n".join(it for n, it in enumerate(code.source.split("\n")) if n not in taken))


def _is_stub(node: ast.stmt, shown: Shown) -> bool:
    if isinstance(node, ast.ImportFrom):
        is_standard = (node.module or "").partition(".")[0] in sys.stdlib_module_names
        return not is_standard and all(alias.name in shown.defined for alias in node.names)
    if not isinstance(node, FUNCTIONS) or node.name not in shown.defined or node.decorator_list:
        return False
    return all(map(_is_placeholder, _after_docstring(node)))


def _is_placeholder(node: ast.stmt) -> bool:
    match node:
        case ast.Raise(ast.Name(name) | ast.Call(ast.Name(name))):
            return name == "NotImplementedError"
        case ast.Expr(ast.Constant(value)) | ast.Return(ast.Constant(value)):
            return value is ...
    return isinstance(node, ast.Pass)


def is_aside(code: Found, shown: Shown, earlier: Sequence[str]) -> bool:
    """Whether `code` only quotes the shown program, or a part of it or of an `earlier` block."""
    if not (code.tree and shown.body):
        is_original = code.source.split() == shown.source.split()
        return is_original or _is_excerpt(code.source, [shown.source, *earlier])
    body = statements_of(code)
    known = all_bound(shown.body)
    own = [each for each in body if each.binds & known and not isinstance(each.node, IMPORTS)]
    if not own:
        return False
    if _has_gap(code.source, own) or _is_excerpt(code.source, [shown.source, *earlier]):
        return True
    used = {name for each in own for name in free_names(each)} | known
    # Whatever else the original is quoted with is a demonstration, unless it changes the program.
    program = (each for each in body if each.binds & used or _sets_an_item(each.node))
    return all(map(shown.has, program))


def _sets_an_item(node: ast.stmt) -> bool:
    return isinstance(node, ast.Assign) and isinstance(
        node.targets[0], ast.Subscript | ast.Attribute
    )


def _has_gap(source: str, body: list[Statement]) -> bool:
    """Whether `...` stands among other statements, where only an elision has a use for it."""
    nodes = (node for each in body for node in each.nodes) if "..." in source else ()
    suites = (getattr(node, "body", None) for node in nodes)
    return any(
        isinstance(node, ast.Expr) and _is_placeholder(node)
        for suite in suites
        if type(suite) is list and len(suite) > 1
        for node in suite
    )


def _is_excerpt(source: str, others: Sequence[str]) -> bool:
    """Whether it stops short in one of the others' functions, or elides and adds no line."""
    lines, head = _code_lines(source), source.lstrip().partition("(")[0].rpartition("\n")[2]
    wholes = [_code_lines(other) for other in others if head in other]
    start = "\n".join(["", *lines, " "])
    if any(start in "\n".join(["", *whole]) for whole in wholes):
        return True
    added = set(map(str.strip, lines)) - {line.strip() for whole in wholes for line in whole}
    is_shorter = all(len(lines) < len(whole) for whole in wholes)
    return not added and is_shorter and bool(_ELISION.search(source))


def _code_lines(source: str) -> list[str]:
    return [*filter(None, map(str.rstrip, _COMMENT.sub("", source).expandtabs(4).split("\n")))]
