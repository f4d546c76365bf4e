"""Turning columns of values into a database that keeps its keys and constraints."""

from collections.abc import Callable, Iterator
from random import Random
from typing import Any

import apsw

from bugyard_sql.bank.data.layout import Layout, Link, Table
from bugyard_sql.runtime.connection import image_of, opened, quoted

Columns = dict[str, list[Any]]
"""One table's values, by column."""

_NULL_SHARES = (0.1, 0.25, 0.4)
_PARENT_SHARES = (0.5, 0.7, 0.85, 1.0)


def empty_image(ddl: str) -> bytes:
    """A database without rows. Its pages are small, since each grade copies several."""
    with opened() as db:
        db.execute(f"PRAGMA page_size = 512; {ddl}")
        return image_of(db)


def with_nulls(values: list[Any], rng: Random) -> list[Any]:
    share = rng.choice(_NULL_SHARES)
    return [None if rng.random() < share else value for value in values]


def link_up(
    layout: Layout, data: dict[str, Columns], rng: Random, nullable: Callable[[Table, str], bool]
) -> None:
    """Point every foreign key at a parent. Some parents get no children, and others several."""
    for table in _parents_first(layout):
        columns = data[table.name.lower()]
        for link in table.links:
            optional = all(nullable(table, name) for name in link.columns)
            picks = _pick_parents(table, link, data, rng)
            if optional and link.parent == table.name.lower():
                picks[:1] = [None] * len(picks[:1])
            picks = with_nulls(picks, rng) if optional else picks
            for position, name in enumerate(link.columns):
                columns[name] = [pick and pick[position] for pick in picks]


def _pick_parents(table: Table, link: Link, data: dict[str, Columns], rng: Random) -> list[Any]:
    count = len(data[table.name.lower()][link.columns[0]])
    keys = list(zip(*(data[link.parent][name] for name in link.parent_columns), strict=True))
    if link.parent == table.name.lower():
        # Only earlier rows, so that a hierarchy has no cycles.
        return [keys[rng.randrange(max(row, 1))] for row in range(count)]
    keys = [key for key in keys if None not in key] or [(None,) * len(link.columns)]
    some = rng.sample(keys, max(1, round(len(keys) * rng.choice(_PARENT_SHARES))))
    return rng.choices(some, k=count)


def _parents_first(layout: Layout) -> Iterator[Table]:
    waiting = dict(layout)
    while waiting:
        free = (
            name
            for name, table in waiting.items()
            if all(link.parent == name or link.parent not in waiting for link in table.links)
        )
        yield waiting.pop(next(free, next(iter(waiting))))


def filled_image(
    empty: bytes, layout: Layout, data: dict[str, Columns], *, linked: bool = True
) -> bytes:
    """The database with those rows that its constraints allow, and with no orphans.

    `linked` says that every foreign key in `data` has its parent there.
    """
    with opened(empty) as db:
        db.execute("BEGIN")
        for name, columns in data.items():
            names, marks = ", ".join(map(quoted, columns)), ", ".join("?" * len(columns))
            db.executemany(
                f"INSERT OR IGNORE INTO {quoted(name)} ({names}) VALUES ({marks})",
                zip(*columns.values(), strict=True),
            )
        offered = sum(len(next(iter(columns.values()))) for columns in data.values())
        lost = offered - db.total_changes() if linked else 1
        while lost:
            lost = sum(_drop_orphans(db, t, link) for t in layout.values() for link in t.links)
        db.execute("COMMIT")
        return image_of(db)


def _drop_orphans(db: apsw.Connection, table: Table, link: Link) -> int:
    ours, theirs = (", ".join(map(quoted, names)) for names in (link.columns, link.parent_columns))
    db.execute(
        f"DELETE FROM {quoted(table.name)} WHERE {quoted(link.columns[0])} IS NOT NULL AND"
        f" (({ours}) IN (SELECT {theirs} FROM {quoted(link.parent)})) IS NOT 1"
    )
    return db.changes()
