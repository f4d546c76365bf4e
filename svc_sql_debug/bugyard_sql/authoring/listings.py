"""Five `classify_issue` problems from one listing query, alike in all but their flaw."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from random import Random
from typing import Any

from sqlglot import exp

from bugyard_shared.seeding import rng_for
from bugyard_sql.authoring.edits import Mutant
from bugyard_sql.authoring.syntax import Node, resolve, show
from bugyard_sql.bank.calling_code import Listing, Lookup
from bugyard_sql.bank.data.layout import Layout
from bugyard_sql.bank.data.schema import Schema
from bugyard_sql.bank.flaws import CLASSIFY_LABELS, Kind
from bugyard_sql.runtime.connection import opened

_STYLES = 150


def classify_records(
    schema: Schema, name: str, tree: Node, mutants: Sequence[Mutant]
) -> list[dict[str, Any]]:
    """One record for each label, or none if the query cannot carry all five."""
    rng = rng_for("listing", schema.name, name)
    if not isinstance(tree, exp.Select) or len(list(tree.find_all(exp.Select))) > 1:
        return []
    if tree.find(exp.AggFunc, exp.Window, exp.Distinct) or not schema.queries[name].params:
        return []
    texts, params = _texts(tree, mutants, rng), list(schema.queries[name].params)
    lookups = list(_lookups(tree, schema.layout))
    if len(texts) < len(CLASSIFY_LABELS) or not lookups:
        return []
    base = Listing(name, "", params, tree.named_selects, rng.choice(lookups), Kind.SELECT_STAR, 0)
    needed, spare = _indexes(schema, tree, base)
    if not (needed and spare):
        return []
    listings = [replace(base, sql=texts[label], label=label) for label in CLASSIFY_LABELS]
    return [
        {
            "label": listing.label,
            "sql": listing.sql,
            "style": listing.style,
            "lookup": list(asdict(listing.lookup).values()),
            "without": needed[0] if listing.label is Kind.MISSING_INDEX else rng.choice(spare),
        }
        for listing in _of_one_length(listings, rng)
    ]


def _texts(tree: exp.Select, mutants: Sequence[Mutant], rng: Random) -> dict[Kind, str]:
    texts = {kind: show(_commas(tree, rng)) for kind in (Kind.MISSING_INDEX, Kind.N_PLUS_ONE)}
    texts[Kind.SELECT_STAR] = show(_commas(_starred(tree, rng), rng))
    for kind in (Kind.SQL_INJECTION, Kind.CARTESIAN_PRODUCT):
        if found := [mutant.tree for mutant in mutants if mutant.kind is kind]:
            texts[kind] = show(_commas(rng.choice(found), rng))
    return texts


def _commas(tree: Node, rng: Random) -> Node:
    """Often, the query with its joins written as a list of tables, which is as harmless."""
    assert isinstance(tree, exp.Select)
    copy = tree.copy()
    where = copy.args.get("where")
    plain = where and not isinstance(where.this, exp.Or)
    if rng.random() < 0.5 and plain and not any(join.side for join in copy.args.get("joins", [])):
        for join in copy.args.get("joins", []):
            on, where = join.args.pop("on", None), copy.args["where"]
            if on:
                where.set("this", exp.And(this=on, expression=where.this))
            join.set("kind", None)
    return copy


def _starred(tree: exp.Select, rng: Random) -> exp.Select:
    """`*` or `t.*`, in place of the columns that it covers."""
    alias = tree.expressions[0].unalias().text("table")
    kept = [e for e in tree.expressions if not isinstance(e, exp.Column) or e.table != alias]
    if rng.random() < 0.4 and all(isinstance(e, exp.Column) for e in kept):
        return tree.select("*", append=False)
    return tree.select(f"{alias}.*", *kept, append=False)


def _lookups(tree: exp.Select, layout: Layout) -> Iterator[Lookup]:
    """What a second query can fetch by the listing's first column."""
    if not (found := resolve(tree.expressions[0].unalias(), layout)):
        return
    table, column = found
    link = table.link(column.name)
    if not link and table.key != (column.name,):
        return
    owner = layout[link.parent] if link else table
    for child in layout.values():
        for other in child.links:
            if other.parent == owner.name:
                yield Lookup(child.name, other.columns[0], "count(*)")
    unseen = [c.name for c in owner.columns if c.name not in (*tree.named_selects, *owner.key)]
    for name in unseen[-1:]:
        yield Lookup(owner.name, owner.key[0], name)


def _indexes(schema: Schema, tree: Node, listing: Listing) -> tuple[list[str], list[str]]:
    """The indexes of filters without which the query scans, and those that neither query misses."""
    lookup = listing.lookup
    queries = [show(tree), f"SELECT {lookup.value} FROM {lookup.table} WHERE {lookup.column} = 1"]
    plans = _plans(schema, queries, listing.params, None)
    if any(map(_scans, plans)):
        return [], []
    where = tree.args["where"].find_all(exp.Column) if tree.args.get("where") else ()
    filtered = {(f[0].name, f[1].name) for c in where if (f := resolve(c, schema.layout))}
    used = {table.name for table in tree.find_all(exp.Table)}
    needed, spare, apart = [], [], []
    for index, table, column in re.findall(r"CREATE INDEX (\w+) ON (\w+) \((\w+)", schema.ddl):
        without = _plans(schema, queries, listing.params, index)
        if (table, column) in filtered:
            needed += [index] if _scans(without[0]) and not _scans(without[1]) else []
        elif without == plans:
            spare.append(index)
            joined = table in used and schema.layout[table].link(column)
            apart += [] if joined else [index]
    return needed, apart or spare


def _plans(
    schema: Schema, queries: Sequence[str], params: Sequence[str], without: str | None
) -> list[str]:
    with opened(schema.empty) as db:
        if without:
            db.execute(f"DROP INDEX {without}")
        plans = (db.execute(f"EXPLAIN QUERY PLAN {q}", dict.fromkeys(params)) for q in queries)
        return ["\n".join(str(row[3]) for row in plan) for plan in plans]


def _scans(plan: str) -> bool:
    return "SCAN" in plan or "AUTOMATIC" in plan


def _of_one_length(listings: Sequence[Listing], rng: Random) -> list[Listing]:
    """Each listing in the style that brings it nearest to a size that all of them can have."""
    styled = [
        [replace(listing, style=style) for style in rng.sample(range(10_000), _STYLES)]
        for listing in listings
    ]
    sizes = [[(len(c := each.code()), c.count("\n")) for each in row] for row in styled]

    def gap(size: tuple[int, int], target: tuple[int, int]) -> int:
        return abs(size[0] - target[0]) + 10 * abs(size[1] - target[1])

    targets = [rng.choice(rng.choice(sizes)) for _ in range(6)]
    target = min(targets, key=lambda t: sum(min(gap(s, t) for s in row) for row in sizes))
    return [
        row[min(range(_STYLES), key=lambda i: gap(row_sizes[i], target))]
        for row, row_sizes in zip(styled, sizes, strict=True)
    ]
