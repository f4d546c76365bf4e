"""A user's database: its DDL, its values and, if it is small enough, its image."""

import re
import sys
from base64 import b64decode
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import apsw

from bugyard_shared.errors import BadInputError
from bugyard_shared.records import read_text
from bugyard_shared.sandbox.pool import Sandbox
from bugyard_sql.bank.data.filling import Columns, empty_image
from bugyard_sql.bank.data.layout import Layout, read_layout
from bugyard_sql.runtime.connection import connect, fetch, image_of, quoted
from bugyard_sql.workspace.running import run_job

MAX_GIVEN_BYTES = 4 << 20
_ROWS_READ = 2000
_READ_ONLY = apsw.SQLITE_OPEN_READONLY | apsw.SQLITE_OPEN_URI
_DEFINITIONS = (
    "SELECT sql FROM sqlite_master WHERE sql IS NOT NULL AND (rootpage > 0 OR type = 'view')"
    " AND name NOT LIKE 'sqlite!_%' ESCAPE '!' ORDER BY rowid"
)
_SUFFIXES = (".sqlite", ".sqlite3", ".db", ".sql")
_SCRIPT_STEPS = 200_000_000


@dataclass(frozen=True)
class Source:
    ddl: str
    layout: Layout
    rows: dict[str, Columns]
    """The first rows of each table."""
    empty: bytes
    given: bytes | None


def find_database(folder: Path, db_id: str) -> Path:
    """Raises ValueError if there is none."""
    places = [base / f"{db_id}{end}" for end in _SUFFIXES for base in (folder, folder / db_id)]
    path = next((p for p in places if Path(db_id).name == db_id and p.is_file()), None)
    if path is None:
        raise ValueError(f"there is no {db_id}.sqlite or {db_id}/{db_id}.sqlite in {folder}")
    return path


async def read_source(path: Path, sandbox: Sandbox, *, whole: bool = False) -> Source:
    """A database, or a `.sql` script that makes one. With `whole`, a small one's rows are all read.

    Raises ValueError with the reason why it cannot be used.
    """
    try:
        is_script = path.suffix.lower() == ".sql"
        with closing(connect(await _built(path, sandbox)) if is_script else _open(path)) as db:
            return _read(db, whole)
    except (apsw.Error, ValueError, BadInputError) as error:
        raise ValueError(f"{path.name} cannot be read: {error}") from error


def _open(path: Path) -> apsw.Connection:
    # Only a database with a pending log needs locks, which a read-only folder cannot give.
    mode = "mode=ro" if Path(f"{path}-wal").exists() else "immutable=1"
    return apsw.Connection(f"{path.resolve().as_uri()}?{mode}", _READ_ONLY)


async def _built(script: Path, sandbox: Sandbox) -> bytes:
    payload = {"script": read_text(script), "steps": _SCRIPT_STEPS}
    run = await run_job(sandbox, "build_database", payload)
    if run.failure:
        raise ValueError(f"it ends in {run.failure}, so give the database that it makes")
    if "failure" in (built := run.records[0]):
        raise ValueError(f"{built['place']}: {built['message']}")
    return b64decode(built["image"])


def _read(db: apsw.Connection, whole: bool) -> Source:
    if not (layout := read_layout(db)):
        raise ValueError("it has no tables")
    _, definitions = fetch(db, _DEFINITIONS, {}, sys.maxsize)
    ddl = "\n".join(re.sub(r"\s*\n\s*", "\n", sql) + _ending(sql) for (sql,) in definitions)
    rows, image = {}, _image(db)
    most = sys.maxsize if whole and image else _ROWS_READ
    for name, table in layout.items():
        names = [column.name for column in table.columns]
        listed = ", ".join(map(quoted, names))
        _, found = fetch(db, f"SELECT {listed} FROM {quoted(name)}", {}, most)
        rows[name] = {column: [row[i] for row in found] for i, column in enumerate(names)}
    return Source(ddl, layout, rows, empty_image(ddl), image)


def _ending(sql: str) -> str:
    return "\n;" if "--" in sql.rpartition("\n")[2] else ";"


def _image(db: apsw.Connection) -> bytes | None:
    size = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    if db.execute(size).get > MAX_GIVEN_BYTES:
        return None
    image = image_of(db)
    # Bytes 18 and 19 of the header say "write-ahead log", which a database in memory cannot have.
    return image[:18] + b"\x01\x01" + image[20:]
