"""Compiling a project's files, and telling which functions an edit changed. No code runs here."""

import ast
from collections.abc import Iterator
from types import CodeType
from typing import Literal

from _pytest.assertion.rewrite import rewrite_asserts

from bugyard_python.runtime.suite.instruments import instrument

Mode = Literal["source", "test", "graded"]
"""Tests have their assertions rewritten by pytest. Graded ones also report their checks."""
MODULE = "<module>"
_FUNCTION = 0x2  # CO_NEWLOCALS, which the bodies of modules and classes lack.


def compile_file(text: str, path: str, mode: Mode) -> CodeType:
    if mode == "source":
        return compile(text, path, "exec", dont_inherit=True)
    tree = ast.parse(text, path)
    if mode == "graded":
        tree = instrument(tree, lambda plain: rewrite_asserts(plain, text.encode(), path))
    else:
        rewrite_asserts(tree, text.encode(), path)
    return compile(tree, path, "exec", dont_inherit=True)


def function_of(qualified_name: str) -> str:
    """The named function that code belongs to. Lambdas and comprehensions are their maker's."""
    parts = qualified_name.split(".")
    while parts and parts[-1].startswith("<"):
        parts.pop()
    return ".".join(parts) or MODULE


def changed_functions(old: CodeType, new: CodeType) -> set[str]:
    """The functions that differ in more than their place. `MODULE` stands for anything else."""
    if _face(old) != _face(new):
        return {MODULE}
    if _body(old) != _body(new):
        is_function = old.co_flags & _FUNCTION
        return {function_of(code.co_qualname) for code in _within(old)} if is_function else {MODULE}
    pairs = zip(_inner(old), _inner(new), strict=True)
    return {name for pair in pairs for name in changed_functions(*pair)}


def _face(code: CodeType) -> object:
    """What a test can learn of a function without calling it."""
    arguments = code.co_argcount + code.co_kwonlyargcount + (code.co_flags & 0xC).bit_count()
    names = code.co_qualname, code.co_varnames[:arguments], code.co_argcount
    is_named_function = code.co_flags & _FUNCTION and not code.co_name.startswith("<")
    doc = code.co_consts[:1] if is_named_function else ()
    return names, code.co_posonlyargcount, code.co_flags, [d for d in doc if isinstance(d, str)]


def _body(code: CodeType) -> object:
    # By their reprs, since 1, 1.0 and True are equal.
    constants = [c.co_name if isinstance(c, CodeType) else repr(c) for c in code.co_consts]
    variables = code.co_varnames, code.co_freevars, code.co_cellvars
    return code.co_code, code.co_exceptiontable, code.co_names, variables, constants


def _inner(code: CodeType) -> list[CodeType]:
    return [constant for constant in code.co_consts if isinstance(constant, CodeType)]


def _within(code: CodeType) -> Iterator[CodeType]:
    yield code
    for inner in _inner(code):
        yield from _within(inner)
