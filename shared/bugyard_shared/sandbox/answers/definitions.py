"""Which names a module's top-level statements bind and use, and which of them an entry reaches."""

import ast
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
DEFINITIONS = (*FUNCTIONS, ast.ClassDef)
IMPORTS = (ast.Import, ast.ImportFrom)
_LEAVES = (ast.Name, ast.Constant)


class Statement:
    """A top-level statement. It is walked once at most, and only if that is called for."""

    def __init__(self, node: ast.stmt) -> None:
        self.node = node

    @cached_property
    def nodes(self) -> list[ast.AST]:
        return walk(self.node)

    @cached_property
    def uses(self) -> set[str]:
        return {
            it.id for it in self.nodes if type(it) is ast.Name and type(it.ctx) is not ast.Store
        }

    @cached_property
    def binds(self) -> set[str]:
        if isinstance(self.node, DEFINITIONS):
            return {self.node.name}
        if isinstance(self.node, IMPORTS):
            return set(map(bound_by, self.node.names))
        nodes = self.nodes
        names = {it.id for it in nodes if type(it) is ast.Name and type(it.ctx) is ast.Store}
        names.update(bound_by(alias) for alias in nodes if type(alias) is ast.alias)
        return names | {inner.name for inner in nodes if isinstance(inner, DEFINITIONS)}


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
    return [*map(Statement, tree.body)]


def lines_of(node: ast.stmt) -> range:
    """Where it stands in its source, from 0, with its decorators."""
    start = min(part.lineno for part in [node, *getattr(node, "decorator_list", ())])
    return range(start - 1, node.end_lineno or start)


def bound_by(alias: ast.alias) -> str:
    return alias.asname or alias.name.partition(".")[0]


def all_bound(body: Iterable[Statement]) -> set[str]:
    return {name for statement in body for name in statement.binds}


def all_used(body: Iterable[Statement]) -> set[str]:
    return {name for statement in body for name in statement.uses}


def reached(body: Sequence[Statement], roots: Iterable[str]) -> set[str]:
    """`roots`, and every name that their definitions use, directly or not."""
    binders = defaultdict[str, list[Statement]](list)
    for statement in body:
        for name in statement.binds:
            binders[name].append(statement)
    names, seen = set(roots), set[Statement]()
    fresh = names
    while found := {each for name in fresh for each in binders.get(name, ())} - seen:
        seen |= found
        fresh = all_used(found) - names
        names |= fresh
    return names


def free_names(statement: Statement) -> set[str]:
    """The names that it reads and, as a parameter or otherwise, never binds."""
    local = {node.arg for node in statement.nodes if type(node) is ast.arg}
    names = (node for node in statement.nodes if type(node) is ast.Name)
    return statement.uses - local - {node.id for node in names if type(node.ctx) is ast.Store}
