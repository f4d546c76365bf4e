"""Reading, printing and looking around a reference query with sqlglot."""

from collections.abc import Iterator

import sqlglot
from sqlglot import exp
from sqlglot.dialects.sqlite import SQLite

from bugyard_sql.bank.data.layout import Column, Layout, Table

Node = exp.Expr
_CLAUSES: dict[type[Node], tuple[str, ...]] = {
    exp.Where: ("WHERE",),
    exp.Having: ("HAVING",),
    exp.Group: ("GROUP BY",),
    exp.Order: ("ORDER BY",),
    exp.Join: ("JOIN", "FROM", "ON"),
    exp.Window: ("OVER", "PARTITION BY", "ROWS"),
    exp.Select: ("SELECT",),
}


class _Printer(SQLite.Generator):  # type: ignore[misc,valid-type]
    """Prints negations as people write them."""

    def not_sql(self, expression: exp.Not) -> str:
        inner = expression.this
        word = {exp.In: "IN", exp.Is: "IS", exp.Between: "BETWEEN"}.get(type(inner))
        if word is None:
            return str(super().not_sql(expression))
        left = self.sql(inner, "this")
        rest = self.sql(inner)[len(f"{left} {word}") :]
        return f"{left} {'IS NOT' if word == 'IS' else f'NOT {word}'}{rest}"


def parse(sql: str) -> Node:
    """Raises sqlglot's SqlglotError."""
    return sqlglot.parse_one(sql, read="sqlite")


def show(tree: Node, *, pretty: bool = True) -> str:
    printer = _Printer(
        dialect="sqlite",
        pretty=pretty,
        comments=False,
        max_text_width=90,
        unsupported_level=sqlglot.ErrorLevel.IGNORE,
    )
    return str(printer.generate(tree))


def sources(select: Node) -> list[Node]:
    """What a SELECT reads from, in order."""
    clauses = [select.args.get("from_"), *select.args.get("joins", [])]
    return [clause.this for clause in clauses if clause]


def resolve(column: Node, layout: Layout) -> tuple[Table, Column] | None:
    """The stored column that a node names, if it names one."""
    if not isinstance(column, exp.Column):
        return None
    select = column.find_ancestor(exp.Select)
    while select:
        for source in sources(select):
            table = layout.get(source.name.lower()) if isinstance(source, exp.Table) else None
            named = column.table.lower() in ("", source.alias_or_name.lower())
            if named and table and (found := table.column(column.name)):
                return table, found
        select = select.find_ancestor(exp.Select)
    return None


def conjuncts(condition: Node | None) -> list[Node]:
    if isinstance(condition, exp.And):
        return conjuncts(condition.this) + conjuncts(condition.expression)
    return [condition] if condition else []


def is_link(condition: Node) -> bool:
    """Whether a condition equates two columns."""
    sides = (condition.this, condition.expression) if isinstance(condition, exp.EQ) else ()
    return bool(sides) and all(isinstance(side, exp.Column) for side in sides)


def remove_condition(condition: Node) -> None:
    """Take a condition out of its AND or OR, or take out the clause that it alone makes."""
    parent = condition.parent
    assert parent is not None
    if isinstance(parent, exp.Connector):
        parent.replace(parent.expression if condition is parent.this else parent.this)
    elif isinstance(parent, exp.Join):
        condition.pop()
    else:
        parent.pop()


def names_in(node: Node, layout: Layout) -> Iterator[str]:
    """The tables, columns and parameters that a node mentions, in lower case."""
    for part in node.find_all(exp.Column, exp.Table, exp.Placeholder):
        yield part.name.lower()
        if found := resolve(part, layout):
            yield found[0].name.lower()


def anchors_of(node: Node, layout: Layout) -> tuple[str, ...]:
    """What a review may name to say that a flaw sits at this node."""
    clause = node if type(node) in _CLAUSES else node.find_ancestor(*_CLAUSES)
    alias = node.find_ancestor(exp.Alias)
    names = [*names_in(node, layout), alias.alias.lower() if alias else ""]
    return tuple(sorted({*names, *(_CLAUSES[type(clause)] if clause else ())} - {"", "*"}))
