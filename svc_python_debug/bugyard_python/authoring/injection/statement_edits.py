"""Edits to statements. Each function yields `(kind, new text)` for the site that it gets."""

import ast

from bugyard_python.authoring.injection.expression_edits import OTHER_OPERATOR, Proposals
from bugyard_python.authoring.injection.sites import Site

_INDENT = "    "
_JUMPS = (ast.Return, ast.Raise, ast.Break, ast.Continue)
_SIMPLE = (ast.Assign, ast.AugAssign, ast.AnnAssign, ast.Expr, ast.Delete)
_LOOPS = (ast.For, ast.While)


def steps(site: Site) -> Proposals:
    match site.node:
        case ast.AugAssign(target, operator, value):
            yield "overwrite", f"{site.text(target)} = {site.text(value)}"
            if other := OTHER_OPERATOR.get(type(operator)):
                yield "swap_update", f"{site.text(target)} {other}= {site.text(value)}"
        case ast.Break():
            yield "swap_jump", "continue"
        case ast.Continue():
            yield "swap_jump", "break"
        case ast.Return(ast.Call() as value) if site.following or site.parent:
            yield "drop_return", site.text(value)
        case ast.Return(ast.Tuple([first, *_])):
            yield "return_a_part", f"return {site.text(first)}"
        case ast.Return(ast.Constant() | ast.List([]) | ast.Dict([])):
            yield from (("wrong_sentinel", f"return {value}") for value in ("None", "0", "[]"))


def branches(site: Site) -> Proposals:
    match site.node:
        case ast.If(test, body, orelse) if not site.text().startswith("elif"):
            head = f"if {site.text(test)}:\n{site.block(body, _INDENT)}"
            if not orelse and not isinstance(body[-1], _JUMPS):
                yield "always_run", site.block(body)
            if orelse and site.text(orelse[0]).startswith("elif"):
                yield "if_for_elif", f"{head}\n{site.text(orelse[0])[2:]}"
            if orelse:
                yield "drop_else", head
            elif not isinstance(body[-1], _JUMPS) and len(body) > 1:
                yield "dedent_step", _dedent_last(site, body)
        case ast.While(test, body, []) if not isinstance(test, ast.Constant):
            yield "if_for_while", "if" + site.text().removeprefix("while")
    if isinstance(site.node, _LOOPS) and len(site.node.body) > 1 and not site.node.orelse:
        yield "dedent_step", _dedent_last(site, site.node.body)


def _dedent_last(site: Site, body: list[ast.stmt]) -> str:
    head = site.text().partition("\n")[0]
    return f"{head}\n{site.block(body[:-1], _INDENT)}\n{site.text(body[-1])}"


def neighbours(site: Site) -> Proposals:
    """Edits whose text replaces both a statement and the next."""
    node, after = site.node, site.following[0]
    if isinstance(node, ast.If | ast.For | ast.While) and not node.orelse:
        inside = f"{site.text()}\n{site.block([after], _INDENT)}"
        if isinstance(after, ast.Return) and isinstance(node, _LOOPS):
            yield "return_early", inside
        elif isinstance(after, _SIMPLE):
            yield "indent_step", inside
    if isinstance(node, ast.Assign | ast.AnnAssign) and isinstance(after, _LOOPS):
        head, _, body = site.text(after).partition("\n")
        yield "reset_in_loop", f"{head}\n{_INDENT}{site.text()}\n{body}"
    if isinstance(node, (*_SIMPLE, ast.If)) and isinstance(after, (*_SIMPLE, ast.If)):
        yield "swap_steps", site.block([after, node])


def removal(site: Site) -> str | None:
    """The kind of edit that deleting this statement is, if that could be a slip."""
    block = getattr(site.parent.node if site.parent else site.function, site.field, [])
    if site.field == "body" and block == [site.node]:
        return None
    match site.node:
        case ast.Expr(ast.Constant()):
            return None
        case ast.If(_, body, []):
            return "drop_guard" if isinstance(body[-1], _JUMPS) else "drop_special_case"
        case ast.Assign() | ast.AugAssign() | ast.Expr() | ast.Delete():
            return "drop_step"
        case ast.Break() | ast.Continue():
            return "drop_jump"
    return None


RULES = (steps, branches)
