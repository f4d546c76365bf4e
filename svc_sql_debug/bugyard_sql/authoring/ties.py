"""Versions of a reference that show where its result rests on a tie or on chance."""

from sqlglot import exp

from bugyard_sql.authoring.syntax import Node, resolve, show
from bugyard_sql.bank.data.layout import Layout


def tie_broken(tree: Node, width: int) -> list[str]:
    """The query with tied rows sorted up, and sorted down; nothing if it has no order."""
    if not tree.args.get("order"):
        return []
    return [show(_sorted(tree.copy(), width, down), pretty=False) for down in (False, True)]


def _sorted(query: Node, width: int, down: bool) -> Node:
    keys = [
        exp.Ordered(this=exp.Literal.number(column + 1), desc=down or None, nulls_first=not down)
        for column in range(width)
    ]
    order = query.args.get("order")
    query.set("order", exp.Order(expressions=[*(order.expressions if order else ()), *keys]))
    return query


def second_opinions(tree: Node, width: int, layout: Layout) -> list[str]:
    """The query with each free choice made both ways: which rows LIMIT keeps, which row of a
    group gives a bare column. Where the reference is sound, these return its rows."""
    texts = []
    for down in (False, True):
        copy = tree.copy()
        for query in list(copy.find_all(exp.Select, exp.SetOperation)):
            assert isinstance(query, exp.Query)
            if query.args.get("limit") and (query is copy or not query.is_star):
                _sorted(query, width if query is copy else len(query.selects), down)
            for column in _bare_columns(query, layout):
                extreme = (exp.Max if down else exp.Min)(this=column.copy())
                top = column.parent is query and column.arg_key == "expressions"
                column.replace(exp.alias_(extreme, column.this.copy()) if top else extreme)
        texts.append(show(copy, pretty=False))
    return [text for text in texts if text != show(tree, pretty=False)]


def _bare_columns(query: Node, layout: Layout) -> list[exp.Column]:
    """Columns that an aggregate query returns or sorts by, and does not group by."""
    if not isinstance(query, exp.Select):
        return []
    clauses = [*query.expressions, query.args.get("having"), query.args.get("order")]
    own = [n for c in clauses if c for n in c.walk(prune=lambda n: isinstance(n, exp.Query))]
    totals = {type(n) for n in own if isinstance(n, exp.AggFunc)}
    group = query.args.get("group")
    # Beside a lone MIN or MAX, SQLite takes bare columns from the row that holds it.
    if not (totals or group) or len(totals & {exp.Min, exp.Max}) == 1 or query.find(exp.Window):
        return []
    keys = [resolve(column, layout) for column in group.find_all(exp.Column)] if group else []
    if None in keys or (group and any(key.is_int for key in group.expressions)):
        return []
    columns = (n for n in own if isinstance(n, exp.Column))
    return [
        column
        for column in columns
        if column.find_ancestor(exp.AggFunc, exp.Filter, exp.Select) is query
        and resolve(column, layout) not in (None, *keys)
    ]


def one_more(tree: Node) -> list[str]:
    """The query with its LIMIT raised by one, to see whether the cut falls between twins."""
    limit = tree.args.get("limit")
    if not (limit and limit.expression.is_int and tree.args.get("order")):
        return []
    copy = tree.copy()
    copy.args["limit"].set("expression", exp.Literal.number(limit.expression.to_py() + 1))
    return [show(copy, pretty=False)]
