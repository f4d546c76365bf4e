"""Mistakes in what a query returns: its columns, groups, windows and order."""

from collections.abc import Iterator

from sqlglot import exp

from bugyard_sql.authoring.edits import Edit, recast, setting, swap
from bugyard_sql.authoring.syntax import Node, is_link, resolve, sources
from bugyard_sql.bank.data.layout import Column, Layout, Table
from bugyard_sql.bank.flaws import Kind

_OTHER_FUNCTIONS: dict[type[Node], tuple[type[Node], ...]] = {
    exp.Sum: (exp.Avg, exp.Max, exp.Count),
    exp.Avg: (exp.Sum, exp.Max),
    exp.Min: (exp.Max, exp.Avg),
    exp.Max: (exp.Min, exp.Sum),
    exp.Rank: (exp.DenseRank, exp.RowNumber),
    exp.DenseRank: (exp.Rank, exp.RowNumber),
    exp.RowNumber: (exp.Rank,),
    exp.Lag: (exp.Lead,),
    exp.Lead: (exp.Lag,),
}
_OTHER_ARITHMETIC: dict[type[Node], type[Node]] = {
    exp.Add: exp.Sub,
    exp.Sub: exp.Add,
    exp.Mul: exp.Add,
}
_MAX_LOOK_ALIKES = 2


def _column(name: str, table: str) -> exp.Column:
    return exp.column(name, table or None, quoted=not name.isidentifier() or None)


def _likeness(table: Table, column: Column) -> tuple[object, ...]:
    moment = column.name[-3:] in ("_on", "_at")
    return column.is_text, moment, table.is_key(column.name)


def columns(tree: Node, layout: Layout) -> Iterator[Edit]:
    """Another column of the same table and sort."""
    for node in tree.find_all(exp.Column):
        if not (found := resolve(node, layout)):
            continue
        table, own = found
        alike = [c for c in table.columns if _likeness(table, c) == _likeness(table, own)]
        alike.sort(key=lambda other: other.name[-4:] != own.name[-4:])
        for other in [c for c in alike if c != own][:_MAX_LOOK_ALIKES]:
            joining = node.parent is not None and is_link(node.parent)
            kind = Kind.WRONG_JOIN if joining else Kind.WRONG_COLUMN
            compared = isinstance(node.parent, exp.Predicate) and not joining
            natural = not compared or other.name[-3:] == own.name[-3:]
            new = _column(other.name, node.table)
            twice = node.parent is not None and new in node.parent.expressions
            yield swap(kind, node, new, natural=natural and not twice)


def functions(tree: Node, _: Layout) -> Iterator[Edit]:
    for node in tree.find_all(*_OTHER_FUNCTIONS):
        for position, other in enumerate(_OTHER_FUNCTIONS[type(node)]):
            yield recast(Kind.WRONG_AGGREGATE, node, other, natural=position == 0)
    for node in tree.find_all(*_OTHER_ARITHMETIC):
        yield recast(Kind.WRONG_COLUMN, node, _OTHER_ARITHMETIC[type(node)], natural=False)


def counts(tree: Node, layout: Layout) -> Iterator[Edit]:
    for node in tree.find_all(exp.Count, exp.Sum, exp.Avg):
        if isinstance(node.this, exp.Distinct):
            yield setting(Kind.MISSING_DISTINCT, node, this=node.this.expressions[0])
        elif isinstance(node.this, exp.Star):
            for column in _plain_columns(node.find_ancestor(exp.Select), layout):
                yield setting(Kind.WRONG_AGGREGATE, node, this=exp.Distinct(expressions=[column]))
        elif node.this:
            distinct = exp.Distinct(expressions=[node.this.copy()])
            yield setting(Kind.EXTRA_DISTINCT, node, natural=False, this=distinct)
            if isinstance(node, exp.Count):
                yield setting(Kind.WRONG_AGGREGATE, node, this=exp.Star())


def _plain_columns(select: Node | None, layout: Layout) -> Iterator[exp.Column]:
    for source in sources(select)[:1] if select else ():
        if table := layout.get(source.name.lower()):
            plain = [column for column in table.columns if not column.unique]
            yield from (_column(c.name, source.alias) for c in plain[:_MAX_LOOK_ALIKES])


def duplicates(tree: Node, _: Layout) -> Iterator[Edit]:
    for select in tree.find_all(exp.Select):
        if distinct := select.args.get("distinct"):
            about = tuple(select.expressions)
            yield Edit(Kind.MISSING_DISTINCT, distinct, lambda node: node.pop(), about=about)
        elif select is tree:
            yield setting(Kind.EXTRA_DISTINCT, select, distinct=exp.Distinct())
    for node in tree.find_all(exp.SetOperation):
        if isinstance(node, exp.Union):
            unique = bool(node.args.get("distinct"))
            kind = Kind.MISSING_DISTINCT if unique else Kind.EXTRA_DISTINCT
            yield setting(kind, node, distinct=not unique)
        other = exp.Intersect if isinstance(node, exp.Union) else exp.Union
        yield recast(Kind.WRONG_FILTER, node, other)
        for side in (node.this, node.expression):
            yield swap(Kind.WRONG_FILTER, node, side, natural=side is node.this)


def groups(tree: Node, layout: Layout) -> Iterator[Edit]:
    for group in tree.find_all(exp.Group):
        assert group.parent is not None
        keys = group.expressions
        shown = [e.unalias() for e in group.parent.expressions if resolve(e.unalias(), layout)]
        fewer = [[other for other in keys if other is not key] for key in keys]
        for others in [*fewer, *([column] for column in shown if column not in keys)]:
            if others:
                new = exp.Group(expressions=[other.copy() for other in others])
                yield swap(Kind.WRONG_GROUPING, group, new)
        if not group.parent.args.get("having"):
            yield Edit(Kind.WRONG_GROUPING, group, lambda node: node.pop(), natural=len(keys) == 1)


def windows(tree: Node, _: Layout) -> Iterator[Edit]:
    for window in tree.find_all(exp.Window):
        if window.args.get("partition_by"):
            yield setting(Kind.WINDOW_FRAME, window, partition_by=None)
        if not (spec := window.args.get("spec")):
            continue
        yield setting(Kind.WINDOW_FRAME, window, spec=None)
        changes: list[dict[str, object]] = [{"end": exp.Literal.number(1), "end_side": "FOLLOWING"}]
        start = spec.args.get("start")
        if isinstance(start, exp.Literal):
            changes.append({"start": exp.Literal.number(int(start.name) + 1)})
        else:
            changes.append({"end": "UNBOUNDED", "end_side": "FOLLOWING"})
            changes.append({"end": exp.Literal.number(1), "end_side": "PRECEDING"})
        for change in changes:
            frame = exp.WindowSpec(**(spec.copy().args | change))
            yield setting(Kind.WINDOW_FRAME, window, spec=frame)


def orders(tree: Node, _: Layout) -> Iterator[Edit]:
    for order in tree.find_all(exp.Order):
        outer = order.parent is tree
        kind = Kind.WINDOW_FRAME if isinstance(order.parent, exp.Window) else Kind.WRONG_ORDER
        for key in order.expressions:
            down = not key.args.get("desc")
            yield setting(kind, key, natural=outer, desc=down or None, nulls_first=not down)
            if len(order.expressions) > 1:
                yield Edit(kind, key, lambda node: node.pop(), natural=outer, about=(order,))
        yield Edit(kind, order, lambda node: node.pop(), natural=outer)
    for limit in tree.find_all(exp.Limit):
        yield Edit(Kind.WRONG_LIMIT, limit, lambda node: node.pop())
        if limit.expression.is_int:
            more = exp.Literal.number(limit.expression.to_py() + 1)
            yield setting(Kind.WRONG_LIMIT, limit, expression=more)
    if isinstance(tree, exp.Select) and not tree.args.get("limit"):
        for count in (1, 3, 5):
            limit = exp.Limit(expression=exp.Literal.number(count))
            yield setting(Kind.WRONG_LIMIT, tree, natural=False, limit=limit)


def tables(tree: Node, layout: Layout) -> Iterator[Edit]:
    """Another table, where no column gives the mistake away."""
    if not tree.find(exp.Column):
        for node in tree.find_all(exp.Table):
            for name, table in list(layout.items())[:8]:
                if name != node.name.lower():
                    other = exp.to_identifier(table.name)
                    yield setting(Kind.WRONG_TABLE, node, this=other)


def stars(tree: Node, layout: Layout) -> Iterator[Edit]:
    """`*` for a list of stored columns."""
    if not isinstance(tree, exp.Select) or tree.args.get("distinct") or tree.args.get("group"):
        return
    if all(resolve(column, layout) for column in tree.expressions):
        about = (*tree.expressions, *sources(tree))
        yield Edit(Kind.SELECT_STAR, tree.expressions[0], _select_star, about=about)


def _select_star(first: Node) -> None:
    assert first.parent is not None
    first.parent.set("expressions", [exp.Star()])


FINDERS = (columns, functions, counts, duplicates, groups, windows, orders, tables, stars)
