"""The six checks of code quality. They read the syntax tree, so layout and comments are free."""

import ast
from collections.abc import Collection, Iterator, Sequence

from bugyard_shared.sandbox.answers.definitions import (
    DEFINITIONS,
    FUNCTIONS,
    IMPORTS,
    Statement,
    all_used,
    walk,
)

CHECKS = ("nesting", "complexity", "length", "dead_code", "swallowed_exceptions", "unsafe")
MAX_NESTING, MAX_COMPLEXITY, MAX_STATEMENTS = 4, 12, 50

_BLOCKS = (ast.If, ast.For, ast.While, ast.Try, ast.With, ast.Match)
_BRANCHES = {
    *(ast.If, ast.IfExp, ast.For, ast.While),
    *(ast.ExceptHandler, ast.match_case, ast.comprehension),
}
_JUMPS = (ast.Return, ast.Raise, ast.Break, ast.Continue)
_UNSAFE_NAMES = {"eval", "exec", "__import__"}
_BROAD = {"Exception", "BaseException"}
_MOST_NODES_WALKED = 200_000
"""Each nested function is walked again, so an absurd nest of them has to be cut short."""
Flaw = tuple[str, str]


def find_flaws(body: Sequence[Statement], wanted: Collection[str]) -> dict[str, str]:
    """Each failed check with its first reason. Top-level names in `wanted` count as used."""
    flaws = [*_unused_definitions(body, wanted)]
    for statement in body:
        flaws += _statement_flaws(statement)
        functions = [node for node in statement.nodes if isinstance(node, FUNCTIONS)]
        for function in functions[: 1 + _MOST_NODES_WALKED // len(statement.nodes)]:
            nodes = statement.nodes if function is statement.node else walk(function)
            flaws += _function_flaws(function, nodes)
    first = dict(reversed(flaws))
    return {check: first[check] for check in CHECKS if check in first}


def _unused_definitions(body: Sequence[Statement], wanted: Collection[str]) -> Iterator[Flaw]:
    used = {*all_used(body), *wanted, "*"}
    for statement in body:
        is_future = getattr(statement.node, "module", None) == "__future__"
        if isinstance(statement.node, DEFINITIONS + IMPORTS) and not is_future:
            for name in sorted(statement.binds - used):
                yield "dead_code", f"`{name}` is never used"


def _statement_flaws(statement: Statement) -> Iterator[Flaw]:
    for name in sorted(statement.uses & _UNSAFE_NAMES):
        yield "unsafe", f"it uses `{name}`"
    for node in statement.nodes:
        if type(node) is ast.Global:
            yield "unsafe", "it uses `global`"
        elif type(node) is ast.ExceptHandler and _swallows(node):
            yield "swallowed_exceptions", "an `except` is too broad or does nothing"
        if isinstance(node, ast.stmt | ast.ExceptHandler) and _has_dead_branch(node):
            yield "dead_code", "some statements can never run"


def _swallows(handler: ast.ExceptHandler) -> bool:
    if all(isinstance(step, ast.Pass) or _is_constant(step) for step in handler.body):
        return True
    caught = {getattr(node, "id", "") for node in walk(handler.type)} if handler.type else _BROAD
    return bool(caught & _BROAD) and not isinstance(handler.body[-1], ast.Raise)


def _is_constant(statement: ast.AST) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)


def _has_dead_branch(node: ast.AST) -> bool:
    if not hasattr(node, "body"):
        return False
    test = getattr(node, "test", None)
    if isinstance(test, ast.Constant) and not test.value:
        return True
    blocks = (node.body, getattr(node, "orelse", []))
    return any(isinstance(step, _JUMPS) for block in blocks for step in block[:-1])


def _function_flaws(
    function: ast.FunctionDef | ast.AsyncFunctionDef, nodes: list[ast.AST]
) -> Iterator[Flaw]:
    name = f"`{function.name}`"
    steps = [node for node in nodes[1:] if isinstance(node, ast.stmt) and not _is_constant(node)]
    if _depth(function.body) > MAX_NESTING:
        yield "nesting", f"{name} nests blocks more than {MAX_NESTING} deep"
    if 1 + sum([type(node) in _BRANCHES for node in nodes]) > MAX_COMPLEXITY:
        yield "complexity", f"{name} has a cyclomatic complexity over {MAX_COMPLEXITY}"
    if len(steps) > MAX_STATEMENTS:
        yield "length", f"{name} has more than {MAX_STATEMENTS} statements"
    for unused in _unused_variables(steps, nodes):
        yield "dead_code", f"`{unused}` is never used in {name}"


def _depth(block: Sequence[ast.stmt]) -> int:
    deepest = 0
    for node in block:
        if isinstance(node, _BLOCKS):
            parts = [node, *getattr(node, "handlers", ()), *getattr(node, "cases", ())]
            inner = [step for part in parts for step in getattr(part, "body", ())]
            rest = getattr(node, "orelse", []) + getattr(node, "finalbody", [])
            is_elif = isinstance(node, ast.If) and [type(step) for step in rest] == [ast.If]
            deepest = max(deepest, 1 + _depth(inner), _depth(rest) + (not is_elif))
    return deepest


def _unused_variables(steps: list[ast.stmt], nodes: list[ast.AST]) -> list[str]:
    """Names that are plainly assigned and never read. Unpacking and loops may leave some over."""
    read = {node.id for node in nodes if type(node) is ast.Name and type(node.ctx) is ast.Load}
    targets: list[ast.expr] = []
    for step in steps:
        if isinstance(step, ast.Nonlocal | ast.Global):
            read.update(step.names)
        elif isinstance(step, ast.ClassDef):
            return []  # Its attributes look like variables.
        elif isinstance(step, ast.Assign):
            targets += step.targets
        elif isinstance(step, ast.AnnAssign):
            targets.append(step.target)
    assigned = (target.id for target in targets if isinstance(target, ast.Name))
    return [name for name in assigned if name not in read and not name.startswith("_")]
