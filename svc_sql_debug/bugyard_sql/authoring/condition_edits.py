"""Mistakes in conditions and joins."""

import re
from collections.abc import Iterator

from sqlglot import exp

from bugyard_sql.authoring.edits import Edit, recast, setting, swap
from bugyard_sql.authoring.syntax import Node, conjuncts, is_link, remove_condition, sources
from bugyard_sql.bank.data.layout import Layout
from bugyard_sql.bank.flaws import Kind

_OFF_BY_ONE: dict[type[Node], type[Node]] = {
    exp.GT: exp.GTE,
    exp.GTE: exp.GT,
    exp.LT: exp.LTE,
    exp.LTE: exp.LT,
}
_OTHER_TESTS: dict[type[Node], tuple[type[Node], ...]] = {
    exp.GT: (exp.LT, exp.NEQ),
    exp.GTE: (exp.LTE, exp.EQ),
    exp.LT: (exp.GT, exp.NEQ),
    exp.LTE: (exp.GTE, exp.EQ),
    exp.EQ: (exp.NEQ, exp.GTE, exp.LTE),
    exp.NEQ: (exp.EQ, exp.GT, exp.LT),
}
_DAYS = re.compile(r"([+-]\d+) days?")


def comparisons(tree: Node, _: Layout) -> Iterator[Edit]:
    for node in tree.find_all(*_OTHER_TESTS):
        if is_link(node):
            continue
        if type(node) in _OFF_BY_ONE:
            yield recast(Kind.WRONG_BOUNDARY, node, _OFF_BY_ONE[type(node)])
        for position, other in enumerate(_OTHER_TESTS[type(node)]):
            yield recast(Kind.WRONG_FILTER, node, other, natural=position == 0)
        if type(node) in _OFF_BY_ONE and node.expression.is_int:
            for step in (-1, 1):
                moved = exp.Literal.number(node.expression.to_py() + step)
                yield setting(Kind.WRONG_BOUNDARY, node, natural=False, expression=moved)


def ranges(tree: Node, _: Layout) -> Iterator[Edit]:
    for node in tree.find_all(exp.Between):
        for above, below in ((exp.GT, exp.LTE), (exp.GTE, exp.LT)):
            low = above(this=node.this.copy(), expression=node.args["low"].copy())
            high = below(this=node.this.copy(), expression=node.args["high"].copy())
            both: Node = exp.And(this=low, expression=high)
            both = exp.paren(both) if isinstance(node.parent, exp.Not) else both
            yield swap(Kind.WRONG_BOUNDARY, node, both)
    for literal in tree.find_all(exp.Literal):
        if days := _DAYS.fullmatch(literal.name):
            for step in (-1, 1):
                moved = exp.Literal.string(f"{int(days[1]) + step:+} days")
                yield swap(Kind.WRONG_BOUNDARY, literal, moved, natural=False)


def patterns(tree: Node, _: Layout) -> Iterator[Edit]:
    """Matching too much or too little of a text."""
    for node in tree.find_all(exp.Like, exp.EQ):
        value = node.expression
        if value.is_string:
            core = value.name.strip("%")
            texts = (f"{core}%", f"%{core}", core) if isinstance(node, exp.Like) else ()
            for text in (f"%{core}%", *texts):
                like = exp.Like(this=node.this.copy(), expression=exp.Literal.string(text))
                yield swap(Kind.WRONG_FILTER, node, like, natural=bool(texts))
        elif isinstance(value, exp.Placeholder):
            stripped = exp.func("replace", value.copy(), exp.convert("'"), exp.convert(""))
            yield swap(Kind.WRONG_FILTER, value, stripped, natural=False)


def filters(tree: Node, _: Layout) -> Iterator[Edit]:
    for clause in tree.find_all(exp.Where, exp.Having, exp.Join):
        if isinstance(clause.parent, exp.Filter):
            continue
        parts = conjuncts(clause.args.get("on") if isinstance(clause, exp.Join) else clause.this)
        for part in parts:
            if len(parts) > 1 or not isinstance(clause, exp.Join):
                natural = not is_link(part) and not part.find(exp.Select)
                yield Edit(Kind.MISSING_FILTER, part, remove_condition, natural=natural)


def logic(tree: Node, _: Layout) -> Iterator[Edit]:
    for node in tree.find_all(exp.And, exp.Or, exp.Not, exp.In):
        if isinstance(node, exp.And):
            natural = not any(map(is_link, conjuncts(node)))
            yield recast(Kind.WRONG_FILTER, node, exp.Or, natural=natural)
        elif isinstance(node, exp.Or):
            yield recast(Kind.WRONG_FILTER, node, exp.And)
            yield swap(Kind.WRONG_FILTER, node, node.this)
            yield swap(Kind.WRONG_FILTER, node, node.expression)
            if isinstance(node.parent, exp.Paren) and isinstance(node.parent.parent, exp.And):
                yield swap(Kind.WRONG_FILTER, node.parent, node)
        elif isinstance(node, exp.Not):
            yield swap(Kind.WRONG_FILTER, node, node.this)
        elif len(node.expressions) > 1:
            for rest in (node.expressions[1:], node.expressions[:-1]):
                yield swap(Kind.WRONG_FILTER, node, node.this.isin(*rest))


def nulls(tree: Node, _: Layout) -> Iterator[Edit]:
    for node in tree.find_all(exp.Coalesce, exp.Is):
        if isinstance(node, exp.Coalesce):
            inner = exp.paren(node.this) if isinstance(node.this, exp.Binary) else node.this
            yield swap(Kind.NULL_HANDLING, node, inner)
        elif isinstance(node.parent, exp.Not):
            yield swap(Kind.NULL_HANDLING, node.parent, node.this.neq(node.expression))
        else:
            yield recast(Kind.NULL_HANDLING, node, exp.NEQ if node.args.get("negate") else exp.EQ)


def anti_joins(tree: Node, _: Layout) -> Iterator[Edit]:
    """NOT EXISTS as NOT IN."""
    for node in tree.find_all(exp.Exists):
        if not (isinstance(node.parent, exp.Not) and node.this.args.get("where")):
            continue
        inner = node.this.copy()
        aliases = {source.alias_or_name for source in sources(inner)}
        for link in filter(is_link, conjuncts(inner.args["where"].this)):
            outer, own = sorted(link.iter_expressions(), key=lambda c: c.text("table") in aliases)
            if outer.text("table") not in aliases:
                remove_condition(link)
                inner.set("expressions", [own.copy()])
                yield swap(
                    Kind.NOT_IN_NULL, node, exp.In(this=outer.copy(), query=inner.subquery())
                )
                break


def joins(tree: Node, _: Layout) -> Iterator[Edit]:
    for join in tree.find_all(exp.Join):
        parts = conjuncts(join.args.get("on"))
        if join.side:
            yield setting(Kind.WRONG_JOIN, join, side=None, kind=None)
            for part in parts:
                if len(parts) > 1 and not is_link(part):
                    yield Edit(Kind.OUTER_JOIN_FILTER, part, _move_to_where, about=(join,))
        elif any(map(is_link, parts)):
            yield setting(Kind.WRONG_JOIN, join, side="LEFT", kind=None)
            if len(parts) == 1:
                yield setting(Kind.CARTESIAN_PRODUCT, join, on=None, kind=None)


def _move_to_where(condition: Node) -> None:
    select = condition.find_ancestor(exp.Select)
    assert select is not None
    remove_condition(condition)
    select.where(condition.copy(), copy=False)


FINDERS = (comparisons, ranges, patterns, filters, logic, nulls, anti_joins, joins)
