"""The tables, keys and links of a database, as SQLite itself reads its DDL."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

import apsw


@dataclass(frozen=True)
class Column:
    name: str
    type: str
    nullable: bool
    unique: bool

    @property
    def is_text(self) -> bool:
        return any(word in self.type.upper() for word in ("CHAR", "TEXT", "CLOB"))


@dataclass(frozen=True)
class Link:
    """A foreign key."""

    columns: tuple[str, ...]
    parent: str
    parent_columns: tuple[str, ...]


@dataclass(frozen=True)
class Table:
    name: str
    columns: tuple[Column, ...]
    key: tuple[str, ...]
    links: tuple[Link, ...] = ()

    def column(self, name: str) -> Column | None:
        return next((c for c in self.columns if c.name.lower() == name.lower()), None)

    def link(self, column: str) -> Link | None:
        return next((link for link in self.links if column in link.columns), None)

    def is_key(self, column: str) -> bool:
        return column in self.key or self.link(column) is not None


Layout = dict[str, Table]
"""Tables by their lower-case names."""


def read_layout(db: apsw.Connection) -> Layout:
    """Every ordinary table. A foreign key to something that does not exist is left out."""
    names: list[Any] = db.execute(
        "SELECT name FROM sqlite_master WHERE type = 'table' AND rootpage > 0"
        " AND name NOT LIKE 'sqlite!_%' ESCAPE '!' ORDER BY rowid"
    ).fetchall()
    layout = {name.lower(): _table(db, name) for (name,) in names}
    return {name: replace(t, links=_links(db, t, layout)) for name, t in layout.items()}


def _table(db: apsw.Connection, name: str) -> Table:
    info = db.execute('SELECT name, type, "notnull", pk FROM pragma_table_info(?)', [name])
    rows: list[Any] = info.fetchall()
    key = tuple(row[0] for row in sorted(rows, key=lambda row: row[3]) if row[3])
    unique = db.execute(
        "SELECT min(c.name) FROM pragma_index_list(?) i, pragma_index_info(i.name) c"
        ' WHERE i."unique" AND NOT i.partial GROUP BY i.name HAVING count(*) = 1',
        [name],
    ).fetchall()
    columns = (
        Column(column, kind, not (required or in_key), (column,) in [key, *unique])
        for column, kind, required, in_key in rows
    )
    return Table(name, tuple(columns), key)


def _links(db: apsw.Connection, table: Table, layout: Layout) -> tuple[Link, ...]:
    rows = db.execute(
        'SELECT id, "table", "from", "to" FROM pragma_foreign_key_list(?) ORDER BY id DESC, seq',
        [table.name],
    )
    links = []
    for _, group in groupby(rows, key=lambda row: row[0]):
        _, parents, ours, theirs = zip(*group, strict=True)
        if parent := layout.get(parents[0].lower()):
            targets = _spelt(parent, theirs) if all(theirs) else parent.key
            if len(targets) == len(ours):
                links.append(Link(_spelt(table, ours), parent.name.lower(), targets))
    return tuple(links)


def _spelt(table: Table, names: Sequence[str]) -> tuple[str, ...]:
    return tuple(column.name for name in names if (column := table.column(name)))
