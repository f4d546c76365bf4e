"""The reference in other styles. None of these changes what it does."""

import ast
import builtins
import textwrap
from collections.abc import Callable

from bugyard_python.bank.problem import Problem
from bugyard_shared.sandbox.answers.definitions import (
    DEFINITIONS,
    FUNCTIONS,
    IMPORTS,
    bound_by,
    walk,
)
from bugyard_shared.text import fenced
from bugyard_shared.workspace.diffs import unified_diff


def renamed(problem: Problem) -> str:
    tree = ast.parse(problem.solution)
    nodes = walk(tree)
    names = [node for node in nodes if isinstance(node, ast.Name)]
    own = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    fixed = {problem.function_name, *dir(builtins)}
    for node in nodes:  # A name that also appears as anything but a variable has to stay.
        if not isinstance(node, ast.Name | ast.Constant):
            fixed.update(getattr(node, field, "") for field in ("arg", "attr", "name", "rest"))
            fixed.update(node.names if isinstance(node, ast.Global | ast.Nonlocal) else ())
            fixed.update([bound_by(node)] if isinstance(node, ast.alias) else ())
    if not any(name.id in ("eval", "exec", "locals") for name in names):
        for name in names:
            name.id = f"my_{name.id}_" if name.id in own - fixed else name.id
    return fenced(ast.unparse(tree), "python")


def reformatted(problem: Problem) -> str:
    """In a chatty reply with CRLF, with comments, and after a draft that was wrong."""
    code = f"# Réparé ✓\n{problem.solution}\n\n# The end.\n"
    draft = f"<think>\nFirst:\n{fenced(problem.code, 'python')}\n</think>\n"
    usage = fenced(f">>> {problem.function_name}(...)", "python")
    return f"{draft}The fix:\n\n{fenced(code, 'py')}\n\nUse it so:\n{usage}".replace("\n", "\r\n")


def restructured(problem: Problem) -> str:
    """With every `if` turned inside out, and every `while` given an explicit `break`."""
    tree = ast.parse(problem.solution)
    for node in walk(tree):
        if isinstance(node, ast.If):
            node.test = ast.UnaryOp(ast.Not(), node.test)
            node.body, node.orelse = node.orelse or [ast.Pass()], node.body
        elif isinstance(node, ast.While) and not node.orelse:
            node.body.insert(0, ast.If(ast.UnaryOp(ast.Not(), node.test), [ast.Break()], []))
            node.test = ast.Constant(True)
    return fenced(ast.unparse(tree), "python")


def behind_a_class(problem: Problem) -> str:
    name = problem.function_name
    wrapper = f"""
        class _Solver:
            run = staticmethod({name})
            def __call__(self, *args):
                return self.run(*args)
        {name} = _Solver()"""
    return fenced(problem.solution + textwrap.dedent(wrapper), "python")


def with_own_tests(problem: Problem) -> str:
    """Bare code that goes on to test itself, wrongly."""
    name = problem.function_name
    tests = f"""
        _result = {name}('an', 'example', 'that', 'is', 'not', 'valid', *range(9))
        print(_result)
        assert {name}() == 'a wrong expectation'
        if __name__ == '__main__':
            print({name}(input()))"""
    return problem.solution + textwrap.dedent(tests)


def only_what_changed(problem: Problem) -> str:
    """Without the imports and definitions that the shown code already has."""
    shown = {ast.dump(node) for node in _statements_of(problem.code)}
    body = ast.parse(problem.solution).body
    kept = [n for n in body if ast.dump(n) not in shown or not isinstance(n, DEFINITIONS + IMPORTS)]
    if not any(isinstance(node, (*FUNCTIONS, ast.ClassDef)) for node in kept):
        kept = body
    return fenced("\n\n".join(map(ast.unparse, kept)), "python")


def before_asides(problem: Problem) -> str:
    """Followed by a stub and the original, and by the token that ends the turn."""
    stub = fenced(f"def {problem.function_name}(*args): ...", "python")
    fix, original = (fenced(code, "python") for code in (problem.solution, problem.code))
    return f"{fix}\nIts signature stays:\n{stub}\nIt was:\n{original}<|im_end|>"


def as_a_diff(problem: Problem) -> str:
    old, new = (code.rstrip("\n") + "\n" for code in (problem.code, problem.solution))
    return fenced(unified_diff("program.py", old, new), "diff")


def _statements_of(code: str) -> list[ast.stmt]:
    try:
        return ast.parse(code).body
    except SyntaxError:  # An imported bug may be one.
        return []


REWRITES: dict[str, Callable[[Problem], str]] = {
    rewrite.__name__: rewrite
    for rewrite in (
        *(renamed, reformatted, restructured),
        *(behind_a_class, with_own_tests, only_what_changed),
        *(before_asides, as_a_diff),
    )
}
