"""Which names a module's top-level statements bind and use, and which of them an entry reaches."""

import ast
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
DEFINITIONS = (*FUNCTIONS, ast.ClassDef)
IMPORTS = (ast.Import, ast.ImportFrom)
_LEAVES = (ast.Name, ast.Constant)


@dataclass(frozen=True)
class Statement:
    """A top-level statement. `nodes` is all that is in it, so that it is walked only once."""

    node: ast.stmt
    nodes: list[ast.AST]
    binds: set[str]
    uses: set[str]


def walk(root: ast.AST) -> list[ast.AST]:
    """Like `ast.walk` at a third of the cost, which every grade pays. Contexts are left out."""
    nodes = [root]
    for node in nodes:
        if type(node) not in _LEAVES:
            for field in node._fields:
                child = getattr(node, field, None)
                if type(child) is list:
                    nodes += [item for item in child if isinstance(item, ast.AST)]
                elif isinstance(child, ast.AST) and child._fields:
                    nodes.append(child)
    return nodes


def statements(tree: ast.Module) -> list[Statement]:
    return [_statement(node) for node in tree.body]


def _statement(node: ast.stmt) -> Statement:
    nodes = walk(node)
    names = [name for name in nodes if type(name) is ast.Name]
    uses = {name.id for name in names if type(name.ctx) is not ast.Store}
    if isinstance(node, DEFINITIONS):
        return Statement(node, nodes, {node.name}, uses)
    binds = {name.id for name in names if type(name.ctx) is ast.Store}
    binds.update(bound_by(alias) for alias in nodes if type(alias) is ast.alias)
    binds.update(inner.name for inner in nodes if isinstance(inner, DEFINITIONS))
    return Statement(node, nodes, binds, uses)


def bound_by(alias: ast.alias) -> str:
    return alias.asname or alias.name.partition(".")[0]


def all_bound(body: Iterable[Statement]) -> set[str]:
    return {name for statement in body for name in statement.binds}


def all_used(body: Iterable[Statement]) -> set[str]:
    return {name for statement in body for name in statement.uses}


def reached(body: Sequence[Statement], roots: Iterable[str]) -> set[str]:
    """`roots`, and every name that their definitions use, directly or not."""
    names = set(roots)
    while more := all_used(each for each in body if each.binds & names) - names:
        names |= more
    return names


def free_names(statement: Statement) -> set[str]:
    """The names that it reads and, as a parameter or otherwise, never binds."""
    local = {node.arg for node in statement.nodes if type(node) is ast.arg}
    names = (node for node in statement.nodes if type(node) is ast.Name)
    return statement.uses - local - {node.id for node in names if type(node.ctx) is ast.Store}
