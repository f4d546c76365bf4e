"""A report of an injected bug, made from a test that it fails: the calls, and their outcome."""

import ast
import textwrap

from bugyard_python.bank.project import Code, Unit
from bugyard_python.importing.projects.hiding import first_line
from bugyard_python.workspace.running import Record
from bugyard_shared.sandbox.protocol import ROOT
from bugyard_shared.text import abridge, fenced, lines_of
from bugyard_shared.workspace.python_tools import scrubbed

_STEPS_CHARS, _OUTCOME_CHARS = 900, 600


def report_from(code: Code, unit: Unit, failure: Record) -> str | None:
    """None if the steps are too long to show, or the test fails outside its own body."""
    text = code.files[unit.path]
    start, lines = text.count("\n", 0, unit.span[0]), lines_of(text[slice(*unit.span)])
    places = (line - start for path, line, _ in failure["frames"] if path == f"{ROOT}/{unit.path}")
    if not 0 < (failed := next(places, 0)) <= len(lines):
        return None
    function = _function(lines)
    body = [node for node in function.body if node.lineno <= failed]
    if ast.get_docstring(function) is not None:
        body = body[1:]
    given = failure["given"]
    steps = "".join(f"{name} = {value}\n" for name, value in given.items()) + "".join(
        textwrap.dedent("".join(lines[first_line(node) - 1 : node.end_lineno])) for node in body
    )
    if not body or len(steps) > _STEPS_CHARS or any("..." in value for value in given.values()):
        return None
    names = [argument.arg for argument in function.args.args if argument.arg not in given]
    fixtures = [f"`{name}`" for name in names if name != "self"]
    setting = f"the names of `{unit.path}`" + f" and the fixtures {', '.join(fixtures)}" * bool(
        fixtures
    )
    setting += " and one of its test cases as `self`" * ("self" in names)
    return (
        f"With {setting}, this should pass:\n\n{fenced(steps, 'python')}\n\n"
        f"Its last statement fails:\n\n{outcome_of(failure)}"
    )


def outcome_of(failure: Record) -> str:
    return fenced(abridge(scrubbed(failure["message"]), _OUTCOME_CHARS))


def _function(lines: list[str]) -> ast.FunctionDef:
    """The one function in the lines, numbered from 1, which may be a method."""
    is_indented = (
        next(line for line in lines if line.strip() and line.strip()[0] != "#")[0] in " \t"
    )
    tree = ast.parse("if True:\n" * is_indented + "".join(lines))
    ast.increment_lineno(tree, -is_indented)
    return next(node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef))
