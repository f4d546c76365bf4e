"""Edits to one expression. Each function yields `(kind, new text)` for the site that it gets."""

import ast
import copy
from collections.abc import Iterator
from typing import Any

from bugyard_python.authoring.injection.sites import Site
from bugyard_shared.sandbox.answers.definitions import walk
from bugyard_shared.seeding import stable_hash

Proposals = Iterator[tuple[str, str]]

_COMPARISONS: dict[type, dict[type[ast.cmpop], str]] = {
    ast.Lt: {ast.LtE: "move_boundary", ast.Gt: "reverse_comparison", ast.NotEq: "blur_comparison"},
    ast.LtE: {ast.Lt: "move_boundary", ast.GtE: "reverse_comparison", ast.Eq: "blur_comparison"},
    ast.Gt: {ast.GtE: "move_boundary", ast.Lt: "reverse_comparison", ast.NotEq: "blur_comparison"},
    ast.GtE: {ast.Gt: "move_boundary", ast.LtE: "reverse_comparison", ast.Eq: "blur_comparison"},
    ast.Eq: {ast.NotEq: "negate_test", ast.GtE: "blur_comparison", ast.LtE: "blur_comparison"},
    ast.NotEq: {ast.Eq: "negate_test", ast.Gt: "blur_comparison", ast.Lt: "blur_comparison"},
    ast.In: {ast.NotIn: "negate_test"},
    ast.NotIn: {ast.In: "negate_test"},
    ast.Is: {ast.IsNot: "negate_test"},
    ast.IsNot: {ast.Is: "negate_test"},
}
OTHER_OPERATOR: dict[type, str] = {
    ast.Add: "-",
    ast.Sub: "+",
    ast.Mult: "+",
    ast.Div: "*",
    ast.FloorDiv: "%",
    ast.Mod: "//",
    ast.BitOr: "&",
    ast.BitAnd: "|",
    ast.BitXor: "|",
    ast.LShift: ">>",
    ast.RShift: "<<",
}
_PAIRS = [
    *(("min", "max"), ("any", "all"), ("bisect_left", "bisect_right"), ("floor", "ceil")),
    *(("startswith", "endswith"), ("lstrip", "rstrip"), ("find", "rfind"), ("lower", "upper")),
    *(("partition", "rpartition"), ("ljust", "rjust"), ("split", "rsplit"), ("keys", "values")),
]
_OPPOSITES = {
    **dict(_PAIRS),
    **{second: first for first, second in _PAIRS},
    "popleft": "pop",
    "strip": "lstrip",
    "setdefault": "get",
    "isalnum": "isalpha",
}
_CONVERSIONS = {
    "int": ["float"],
    "float": ["int"],
    "round": ["int"],
    "str": ["repr"],
    "dict": ["list"],
    "set": ["list"],
    "list": ["set", "tuple"],
    "tuple": ["list"],
}
_CLEANERS = {"strip", "lstrip", "rstrip", "lower", "upper", "casefold", "replace"}
_SWAPS_PER_NAME = 2


def _with(node: ast.expr, **fields: Any) -> str:
    changed = copy.copy(node)
    vars(changed).update(fields)
    return ast.unparse(changed)


def _without(items: list[Any], position: int) -> list[Any]:
    return items[:position] + items[position + 1 :]


def comparisons(site: Site) -> Proposals:
    if not isinstance(node := site.node, ast.Compare):
        return
    for at, operator in enumerate(node.ops):
        for other, kind in _COMPARISONS[type(operator)].items():
            yield kind, _with(node, ops=[*node.ops[:at], other(), *node.ops[at + 1 :]])
    match node:
        case ast.Compare(left, [ast.Is() | ast.IsNot() as operator], [ast.Constant(None)]):
            yield "test_truth_for_none", "not " * isinstance(operator, ast.Is) + site.text(left)
        case ast.Compare(_, [first, second], [middle, right]):
            yield "drop_bound", _with(node, ops=[first], comparators=[middle])
            yield "drop_bound", _with(node, left=middle, ops=[second], comparators=[right])


def arithmetic(site: Site) -> Proposals:
    if not isinstance(node := site.node, ast.BinOp):
        return
    left, right = site.text(node.left), site.text(node.right)
    if other := OTHER_OPERATOR.get(type(node.op)):
        yield "swap_operator", f"{left} {other} {right}"
    if isinstance(node.op, ast.Sub | ast.Div | ast.FloorDiv | ast.Add):
        yield "swap_operands", _with(node, left=node.right, right=node.left)
    if isinstance(node.op, ast.FloorDiv | ast.Div):
        yield "swap_division", f"{left} {'//' if isinstance(node.op, ast.Div) else '/'} {right}"
    yield "drop_offset" if right == "(1)" else "drop_term", left


def logic(site: Site) -> Proposals:
    match node := site.node:
        case ast.BoolOp(operator, values):
            other = ast.Or() if isinstance(operator, ast.And) else ast.And()
            yield "swap_and_or", _with(node, op=other)
            for at in range(len(values)):
                yield "drop_condition", _with(node, values=_without(values, at))
        case ast.UnaryOp(ast.Not() | ast.USub(), operand):
            yield "drop_negation", site.text(operand)
        case ast.IfExp(_, body, orelse):
            yield "swap_branches", _with(node, body=orelse, orelse=body)
            yield "drop_alternative", site.text(body)
            yield "drop_alternative", site.text(orelse)
        case ast.Constant(bool(value)):
            yield "flip_boolean", repr(not value)


def offsets(site: Site) -> Proposals:
    node, above = site.node, site.parent.node if site.parent else None
    is_bound = site.field == "args" and _called(above) == "range"
    match node:
        case ast.Constant(int(value)) if not isinstance(value, bool):
            yield "shift_constant", repr(value + 1)
            if not (value == 1 and isinstance(above, ast.BinOp | ast.UnaryOp)):
                yield "shift_constant", repr(value - 1)
        case ast.Name() | ast.Attribute() | ast.Call() if (
            is_bound or site.field in ("lower", "upper", "slice") or _called(node) == "len"
        ):
            kind = "shift_range" if is_bound else "shift_index"
            if not (isinstance(above, ast.BinOp) and site.text(above.right) == "(1)"):
                yield from ((kind, f"{site.text()} {sign} 1") for sign in "+-")
    match node:
        case ast.Call(ast.Name("range"), [stop]):
            yield "shift_range", f"range(1, {site.text(stop)})"
        case ast.Call(ast.Name("enumerate"), [items, *start], keywords):
            first = "" if start or keywords else ", 1"
            yield "shift_count", f"enumerate({site.text(items)}{first})"
        case ast.Name() if site.field == "iter":
            yield from (("skip_an_end", site.text() + cut) for cut in ("[1:]", "[:-1]"))


def _called(node: ast.AST | None) -> str | None:
    return node.func.id if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) else None


def function_calls(site: Site) -> Proposals:
    if not isinstance(node := site.node, ast.Call):
        return
    name, arguments = _called(node) or "", node.args
    if name in _OPPOSITES:
        yield "opposite_call", _with(node, func=ast.Name(_OPPOSITES[name]))
    if name in _CONVERSIONS and len(arguments) == 1:
        yield "drop_conversion", site.text(arguments[0])
        for other in _CONVERSIONS[name]:
            yield "wrong_conversion", f"{other}({site.text(arguments[0])})"
    if name == "sorted" and arguments:
        yield "drop_sorting", f"list({site.text(arguments[0])})"
    if name in ("abs", "reversed") or (name in ("min", "max") and len(arguments) == 2):
        kind = "drop_reversal" if name == "reversed" else "drop_clamp"
        yield from ((kind, site.text(argument)) for argument in arguments)
    if node in site.listing.recursive_calls:
        yield from (("drop_recursion", site.text(argument)) for argument in arguments[:2])
    for at in range(len(node.keywords)):
        yield "drop_option", _with(node, keywords=_without(node.keywords, at))
    for at in range(len(arguments) - 1 if name not in ("min", "max", "isinstance") else 0):
        swapped = [*arguments[:at], arguments[at + 1], arguments[at], *arguments[at + 2 :]]
        yield "swap_arguments", _with(node, args=swapped)


def method_calls(site: Site) -> Proposals:
    match node := site.node:
        case ast.Call(ast.Attribute(owner, name), arguments):
            if name in _OPPOSITES:
                yield "opposite_call", _with(node, func=ast.Attribute(owner, _OPPOSITES[name]))
            if name in ("append", "extend"):
                other = "extend" if name == "append" else "append"
                yield "append_for_extend", _with(node, func=ast.Attribute(owner, other))
            if name in _CLEANERS or name == "copy":
                yield "drop_copy" if name == "copy" else "drop_cleaning", site.text(owner)
            if name == "get" and arguments:
                yield "drop_default", f"{site.text(owner)}[{site.text(arguments[0])}]"
            if name == "pop" and not arguments:
                yield "opposite_call", f"{site.text(owner)}.pop(0)"
            if name in ("get", "pop", "split", "strip", "replace", "find") and len(arguments) > 1:
                yield "drop_option", _with(node, args=arguments[:-1])


def collections(site: Site) -> Proposals:
    match node := site.node:
        case ast.Subscript(owner, ast.Slice(), ast.Load()):
            yield "drop_slice", site.text(owner)
        case ast.Tuple([first, second, *rest], ast.Load()):
            yield "swap_items", _with(node, elts=[second, first, *rest])
            if site.field != "slice":
                yield "wrong_container", ast.unparse(ast.List(node.elts))
        case ast.List([_, *_] as items, ast.Load()):
            yield "wrong_container", ast.unparse(ast.Tuple(items))
        case ast.SetComp(item, loops):
            yield "wrong_container", ast.unparse(ast.ListComp(item, loops))
        case ast.ListComp(item, loops):
            yield "wrong_container", ast.unparse(ast.GeneratorExp(item, loops))
    if isinstance(node, ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp):
        for at, loop in enumerate(node.generators):
            if loop.ifs:
                loops = list(node.generators)
                loops[at] = ast.comprehension(loop.target, loop.iter, [], 0)
                yield "drop_filter", _with(node, generators=loops)


def variables(site: Site) -> Proposals:
    match site.node:
        case ast.Name(name, ast.Load()) if site.field != "func" and name != "self":
            shaped = site.listing.collections
            others = [each for each in site.variables() if (each in shaped) == (name in shaped)]
            if name in others or name in _stored_in(site.function):
                yield from (("swap_variable", other) for other in _some(others, name, site))
        case ast.Attribute(ast.Name("self"), name, ast.Load()) if site.field != "func":
            others = site.listing.stored_attributes
            yield from (("swap_attribute", f"self.{other}") for other in _some(others, name, site))


def _stored_in(function: ast.FunctionDef) -> set[str]:
    names = (node for node in walk(function) if isinstance(node, ast.Name))
    return {name.id for name in names if isinstance(name.ctx, ast.Store)}


def _some(names: list[str], current: str, site: Site) -> list[str]:
    others = [name for name in names if name != current]
    others.sort(key=lambda name: stable_hash(name, site.node.lineno, site.node.col_offset))
    return others[:_SWAPS_PER_NAME]


RULES = (
    *(comparisons, arithmetic, logic, offsets),
    *(function_calls, method_calls, collections, variables),
)
