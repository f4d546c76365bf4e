"""Telling an answer's program from the statements that only try it out."""

import ast
import re
from collections import Counter

from bugyard_shared.sandbox.answers.definitions import (
    DEFINITIONS,
    IMPORTS,
    Statement,
    all_bound,
    all_used,
    free_names,
    reached,
)

_ENDINGS = {("unittest", "main"), ("pytest", "main"), ("sys", "exit")}
_SIGNS = ("__name__", "input", "print", "assert")


def may_have_tests(source: str, name: str) -> bool:
    """A quick test, which spares most answers the walk that `own_tests` needs."""
    mentions = re.findall(rf"{name}\b(?<![\w.]{name})", source)
    return len(mentions) > 1 or any(sign in source for sign in _SIGNS)


class _Needs:
    """The globals that the program reads or defines."""

    def __init__(self, body: list[Statement], needed: set[str]) -> None:
        self._of = {each: self._globals(each) for each in body if each.binds & needed}
        self.counts = Counter(name for names in self._of.values() for name in names)
        self._variables = all_bound(
            s for s in body if not isinstance(s.node, DEFINITIONS + IMPORTS)
        )

    @staticmethod
    def _globals(statement: Statement) -> set[str]:
        is_defined = isinstance(statement.node, DEFINITIONS + IMPORTS)
        declared = (it for node in statement.nodes if type(node) is ast.Global for it in node.names)
        return {*free_names(statement), *declared, *(statement.binds if is_defined else ())}

    def is_fed_by(self, statement: Statement) -> bool:
        """Whether it sets one for another statement: `f = cache(f)`, `table.update(...)`."""
        owner, _ = _method_called(statement.node)
        changed, own = statement.binds | ({owner} & self._variables), self._of.get(statement, ())
        return any(self.counts[name] > (name in own) for name in changed)


def own_tests(body: list[Statement], name: str) -> set[ast.stmt]:
    """Statements that try the program out: they need the entry, and it does not need them."""
    needed = reached(body, [name])
    functions = all_bound(each for each in body if isinstance(each.node, DEFINITIONS))
    registered_names, needs = registered(body), _Needs(body, needed)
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
        elif _tries(statement, trying, functions) and not needs.is_fed_by(statement):
            tests.add(node)
            trying |= statement.binds
    tests |= _set_up_for(tests, body, needs)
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


def _set_up_for(tests: set[ast.stmt], body: list[Statement], needs: _Needs) -> set[ast.stmt]:
    """What follows the program, leaves it alone and is there for its tests: a fixture, a file."""
    touchable = all_bound(each for each in body if not isinstance(each.node, IMPORTS))
    touchable &= needs.counts.keys()
    wanted, staying, found = set[str](), set[str](), set[ast.stmt]()
    for each in reversed(body):
        if each.node in tests:
            wanted |= each.uses
        elif each.binds & touchable:
            break
        elif each.binds & wanted and not (each.binds & staying or each.uses & touchable):
            found.update(() if isinstance(each.node, IMPORTS) else [each.node])
            wanted |= each.uses
        else:
            staying |= each.uses
    return found


def _imports_only_for(tests: set[ast.stmt], body: list[Statement], name: str) -> set[ast.stmt]:
    theirs = all_used(each for each in body if each.node in tests)
    theirs -= {name, *all_used(each for each in body if each.node not in tests)}
    return {each.node for each in body if isinstance(each.node, IMPORTS) and each.binds <= theirs}


def _tries(statement: Statement, trying: set[str], functions: set[str]) -> bool:
    if isinstance(statement.node, ast.Assert) or "print" in statement.uses:
        return bool(statement.uses & trying or statement.uses & functions)
    if isinstance(statement.node, ast.Assign) and not statement.binds:
        return False  # It sets an attribute or an item, as in `entry.cache = {}`.
    return bool(statement.uses & trying)
