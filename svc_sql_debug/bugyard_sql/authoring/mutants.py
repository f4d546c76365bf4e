"""All the wrong versions of a reference query."""

from collections.abc import Iterator, Sequence

from sqlglot import exp

from bugyard_sql.authoring import condition_edits, result_edits
from bugyard_sql.authoring.edits import Edit, Mutant
from bugyard_sql.authoring.syntax import Node, anchors_of, names_in, parse, show
from bugyard_sql.bank.data.layout import Layout
from bugyard_sql.bank.data.schema import Query, WrittenFlaw
from bugyard_sql.bank.flaws import Flaw, Kind


def edits_of(tree: Node, layout: Layout) -> Iterator[Edit]:
    for find in (*condition_edits.FINDERS, *result_edits.FINDERS):
        yield from find(tree, layout)


def mutate(edit: Edit, layout: Layout, earlier: Sequence[Flaw] = ()) -> Mutant:
    names = {name for node in edit.about for name in names_in(node, layout)}
    anchors = {*anchors_of(edit.node, layout), *names}
    if edit.kind is Kind.OUTER_JOIN_FILTER:
        anchors.add("WHERE")
    return Mutant(edit.applied(), (*earlier, Flaw(edit.kind, tuple(sorted(anchors)))), edit)


def mutants_of(tree: Node, layout: Layout) -> list[Mutant]:
    """Every distinct query that is one edit away."""
    found: dict[str, Mutant] = {}
    for edit in edits_of(tree, layout):
        mutant = mutate(edit, layout)
        found.setdefault(mutant.sql, mutant)
    found.pop(show(tree), None)
    return list(found.values())


def interpolated(mutant: Mutant, name: str, layout: Layout) -> Mutant | None:
    """The query with a text parameter formatted into it, or None if it does not take that one."""
    tree = mutant.tree.copy()
    slots = [slot for slot in tree.find_all(exp.Placeholder) if slot.name == name]
    places = [slot.find_ancestor(exp.Predicate) or slot for slot in slots]
    anchors = sorted({anchor for place in places for anchor in anchors_of(place, layout)})
    for slot in slots:
        slot.replace(exp.Literal.string(f"{{{name}}}"))
    flaws = (*mutant.flaws, Flaw(Kind.SQL_INJECTION, tuple(anchors)))
    return Mutant(tree, flaws) if slots else None


def written(query: Query, flaw: WrittenFlaw, layout: Layout) -> Mutant:
    """A flaw from the schema file. It sits wherever its query differs from the reference."""
    sql = " ".join(query.sql.split())
    old = " ".join((flaw.old or sql).split())
    if sql.count(old) != 1:
        raise ValueError(f"the text {old!r} of its {flaw.kind} flaw must occur once in `sql`")
    tree = parse(sql.replace(old, flaw.new))
    known = set(parse(sql).walk())
    parts = tree.find_all(exp.Predicate, exp.Func, exp.Join, exp.Ordered, exp.Group)
    changed = [p for p in parts if p not in known and not isinstance(p, exp.Connector)]
    if flaw.kind is Kind.FAN_OUT:
        changed += tree.find_all(exp.AggFunc, exp.Join)
    anchors = {anchor for part in changed or [tree] for anchor in anchors_of(part, layout)}
    return Mutant(tree, (Flaw(flaw.kind, tuple(sorted(anchors))),))
