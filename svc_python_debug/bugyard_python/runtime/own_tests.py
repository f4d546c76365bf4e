"""Telling an answer's program from the statements that only try it out."""

import ast

from bugyard_python.runtime.definitions import (
    DEFINITIONS,
    IMPORTS,
    Statement,
    all_bound,
    all_used,
    free_names,
    reached,
)

_ENDINGS = {("unittest", "main"), ("pytest", "main"), ("sys", "exit")}


def own_tests(body: list[Statement], name: str) -> set[ast.stmt]:
    """Statements that try the program out: they need the entry, and it does not need them."""
    needed = reached(body, [name])
    functions = all_bound(each for each in body if isinstance(each.node, DEFINITIONS))
    registered_names = registered(body)
    trying, tests = {name, "input"}, set[ast.stmt]()
    for statement in body:
        node = statement.node
        if isinstance(node, ast.If) and "__name__" in statement.uses and not node.orelse:
            tests.add(node)
        elif isinstance(node, DEFINITIONS):
            if node.name not in needed and statement.uses & trying:
                tests.update(() if node.name in registered_names else [node])
                trying.add(node.name)
        elif tests and _method_called(node) in _ENDINGS:
            tests.add(node)
        elif _tries(statement, trying, functions) and not _feeds(statement, body, needed):
            tests.add(node)
            trying |= statement.binds
    return tests | _imports_only_for(tests, body, name)


def registered(body: list[Statement]) -> set[str]:
    """Definitions under one of the answer's own decorators, so used without being named."""
    decorated = [
        (each.node.name, decorator)
        for each in body
        if isinstance(each.node, DEFINITIONS)
        for decorator in each.node.decorator_list
    ]
    own = all_bound(each for each in body if not isinstance(each.node, IMPORTS))
    return {name for name, decorator in decorated if _root(decorator) in own}


def _root(node: ast.expr) -> str:
    """The `table` of `table.register(int)`."""
    while isinstance(node, ast.Call | ast.Attribute):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else ""


def _method_called(node: ast.stmt) -> tuple[str, str]:
    """The owner and the method in a statement like `table.update(...)`."""
    match node:
        case ast.Expr(ast.Call(ast.Attribute(ast.Name(owner), method))):
            return owner, method
    return "", ""


def _imports_only_for(tests: set[ast.stmt], body: list[Statement], name: str) -> set[ast.stmt]:
    theirs = all_used(each for each in body if each.node in tests)
    theirs -= {name, *all_used(each for each in body if each.node not in tests)}
    return {each.node for each in body if isinstance(each.node, IMPORTS) and each.binds <= theirs}


def _tries(statement: Statement, trying: set[str], functions: set[str]) -> bool:
    if isinstance(statement.node, ast.Assert) or "print" in statement.uses:
        return not statement.uses.isdisjoint(trying | functions)
    if isinstance(statement.node, ast.Assign) and not statement.binds:
        return False  # It sets an attribute or an item, as in `entry.cache = {}`.
    return not statement.uses.isdisjoint(trying)


def _feeds(statement: Statement, body: list[Statement], needed: set[str]) -> bool:
    """Whether it sets a global that the program reads: `f = cache(f)`, `table.update(...)`."""
    owner, _ = _method_called(statement.node)
    variables = all_bound(each for each in body if not isinstance(each.node, DEFINITIONS + IMPORTS))
    changed = statement.binds | ({owner} & variables)
    return any(
        changed
        & (
            free_names(other)
            | (other.binds if isinstance(other.node, DEFINITIONS + IMPORTS) else set())
        )
        for other in body
        if other is not statement and other.binds & needed
    )
