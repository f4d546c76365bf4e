"""Making a test file report its checks and comparisons to `checks.WATCH`."""

import ast
from collections.abc import Callable

from bugyard_python.runtime.suite.checks import ALTERED_CALLS, COMPARISONS, WATCH_NAME


def instrument(tree: ast.Module, rewrite_asserts: Callable[[ast.Module], None]) -> ast.Module:
    _Checks().visit(tree)
    ast.fix_missing_locations(tree)
    rewrite_asserts(tree)
    # Afterwards, so that pytest still sees each comparison for what it is.
    _Comparisons().visit(tree)
    return tree


def _watch(method: str, *arguments: ast.expr) -> ast.Call:
    function = ast.Attribute(ast.Name(WATCH_NAME, ast.Load()), method, ast.Load())
    return ast.Call(function, list(arguments), [])


def _telling(method: str, beside: ast.stmt) -> ast.stmt:
    return ast.copy_location(ast.Expr(_watch(method)), beside)


def _watched(call: ast.expr) -> bool:
    """Route the call through the watch if it is a check, such as `assertEqual` or `raises`."""
    match call:
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name)) if name in ALTERED_CALLS:
            call.func = _watch("calling", ast.Constant(name), call.func)
            return True
    return False


class _Checks(ast.NodeTransformer):
    def visit_Assert(self, node: ast.Assert) -> list[ast.stmt]:
        return [_telling("begin", node), node, _telling("end", node)]

    def visit_Expr(self, node: ast.Expr) -> list[ast.stmt] | ast.stmt:
        if not _watched(node.value):
            return node
        return [_telling("begin", node), node, _telling("end", node)]

    def visit_With(self, node: ast.With) -> list[ast.stmt] | ast.stmt:
        self.generic_visit(node)
        if not [item for item in node.items if _watched(item.context_expr)]:
            return node
        return [_telling("begin", node), node, _telling("end", node)]

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.stmt:
        self.generic_visit(node)
        start = int(ast.get_docstring(node) is not None)
        if node.name.startswith("test") and node.body[start:]:
            guard = ast.With([ast.withitem(ast.Name(WATCH_NAME, ast.Load()))], node.body[start:])
            node.body[start:] = [ast.copy_location(guard, node.body[start])]
        return node


class _Comparisons(ast.NodeTransformer):
    def visit_Compare(self, node: ast.Compare) -> ast.expr:
        self.generic_visit(node)
        kind = type(node.ops[0]).__name__
        if len(node.ops) > 1 or kind not in COMPARISONS:
            return node
        call = _watch("compare", ast.Constant(kind))
        for part in ast.walk(call):
            ast.copy_location(part, node)
        call.args += [node.left, node.comparators[0]]
        return call
