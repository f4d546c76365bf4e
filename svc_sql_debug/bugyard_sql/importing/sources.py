"""A user's database: its DDL, its values and, if it is small enough, its image."""

import re
import sqlite3
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from bugyard_sql.bank.data.filling import Columns, empty_image
from bugyard_sql.bank.data.layout import Layout, quoted, read_layout

MAX_GIVEN_BYTES = 4 << 20
_ROWS_READ = 2000
_SUFFIXES = (".sqlite", ".sqlite3", ".db")


@dataclass(frozen=True)
class Source:
    ddl: str
    layout: Layout
    rows: dict[str, Columns]
    """The first rows of each table."""
    empty: bytes
    given: bytes | None


def read_source(folder: Path, db_id: str) -> Source:
    """Raises ValueError with the reason why the database cannot be used."""
    places = [base / f"{db_id}{end}" for end in _SUFFIXES for base in (folder, folder / db_id)]
    path = next((p for p in places if Path(db_id).name == db_id and p.is_file()), None)
    if path is None:
        raise ValueError(f"there is no {db_id}.sqlite or {db_id}/{db_id}.sqlite in {folder}")
    # Only a database with a pending log needs locks, which a read-only folder cannot give.
    mode = "mode=ro" if Path(f"{path}-wal").exists() else "immutable=1"
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?{mode}", uri=True)) as db:
            db.text_factory = partial(str, encoding="utf-8", errors="replace")
            return _read(db)
    except sqlite3.Error as error:
        raise ValueError(f"{path.name} cannot be read: {error}") from error


def _read(db: sqlite3.Connection) -> Source:
    if not (layout := read_layout(db)):
        raise sqlite3.DatabaseError("it has no tables")
    definitions = db.execute(
        "SELECT sql FROM sqlite_master WHERE sql IS NOT NULL AND (rootpage > 0 OR type = 'view')"
        " AND name NOT LIKE 'sqlite!_%' ESCAPE '!' ORDER BY rowid"
    )
    ddl = "\n".join(re.sub(r"\s*\n\s*", "\n", sql) + _ending(sql) for (sql,) in definitions)
    rows = {}
    for name, table in layout.items():
        names = [column.name for column in table.columns]
        listed = ", ".join(map(quoted, names))
        found = db.execute(f"SELECT {listed} FROM {quoted(name)} LIMIT {_ROWS_READ}").fetchall()
        rows[name] = {column: [row[i] for row in found] for i, column in enumerate(names)}
    return Source(ddl, layout, rows, empty_image(ddl), _image(db))


def _ending(sql: str) -> str:
    return "\n;" if "--" in sql.rpartition("\n")[2] else ";"


def _image(db: sqlite3.Connection) -> bytes | None:
    size = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    if db.execute(size).fetchone()[0] > MAX_GIVEN_BYTES:
        return None
    image = db.serialize()
    # Bytes 18 and 19 of the header say "write-ahead log", which a database in memory cannot have.
    return image[:18] + b"\x01\x01" + image[20:]
