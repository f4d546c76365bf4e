"""The one build of SQLite that all rewards come from, with a clock that stands still."""

from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from itertools import islice
from typing import Any

import apsw

from bugyard_shared.errors import BadInputError

SQLITE_VERSION = "3.55.0"
"""What the pinned apsw bundles. Another one needs `verify --all` and new task versions."""
NOW = "2025-01-15 12:00:00"
_NOW_AS_JULIAN_MILLISECONDS = 2_460_691 * 86_400_000
Row = tuple[Any, ...]


class _StoppedClock(apsw.VFS):
    """SQLite asks its VFS for the time, so 'now' is `NOW` however a query spells or builds it."""

    def xCurrentTimeInt64(self) -> int:
        return _NOW_AS_JULIAN_MILLISECONDS


_CLOCK_NAME = "bugyard-stopped-clock"
_CLOCK = _StoppedClock(_CLOCK_NAME, "")


def check_build() -> None:
    """Raises BadInputError where apsw was built on another SQLite, as distributions do."""
    if (found := apsw.sqlite_lib_version()) != SQLITE_VERSION:
        raise BadInputError(
            f"SQL rewards are defined on SQLite {SQLITE_VERSION}, and this apsw has {found}. "
            "Install the wheel of the apsw that Bugyard requires."
        )


def connect(image: bytes | None = None) -> apsw.Connection:
    """A database in memory, empty or a copy of `image`. It never writes a file."""
    db = apsw.Connection(":memory:", vfs=_CLOCK_NAME, statementcachesize=0)
    db.execute("PRAGMA temp_store = MEMORY")
    if image:
        db.deserialize("main", image)
    return db


@contextmanager
def opened(image: bytes | None = None) -> Iterator[apsw.Connection]:
    with closing(connect(image)) as db:
        yield db


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def image_of(db: apsw.Connection) -> bytes:
    return db.serialize("main") or b""


def fetch(
    db: apsw.Connection, sql: str, values: Mapping[str, Any], limit: int
) -> tuple[list[str], list[Row]]:
    """The column names and first rows of one statement. A second statement is an error.

    Bytes that are not UTF-8, which users' databases do hold in text, come as escapes.
    """
    columns: list[str] = []
    try:
        return columns, _rows(db, sql, values, limit, columns)
    except UnicodeDecodeError:
        if not columns:
            raise
    rows = _rows(db, _as_bytes(sql, len(columns)), values, limit, [])
    return columns, [tuple(map(_decoded, row[::2], row[1::2])) for row in rows]


def _rows(
    db: apsw.Connection, sql: str, values: Mapping[str, Any], limit: int, columns: list[str]
) -> list[Row]:
    """Fills `columns` before the first row is read, since a result may have no rows."""
    begun: list[str] = []

    def begin(cursor: apsw.Cursor, statement: str, _: object) -> bool:
        if cursor.has_vdbe:
            if begun:
                raise ValueError("there are several statements")
            begun.append(statement)
            columns.extend([name for name, _ in cursor.get_description()])
        return True

    cursor = db.cursor()
    cursor.exec_trace = begin
    try:
        return list(islice(cursor.execute(sql, values), limit))
    finally:
        cursor.close(force=True)


def _as_bytes(sql: str, width: int) -> str:
    """The query with each value after whether it is text. The OFFSET keeps it from merging."""
    names = [f"c{position}" for position in range(width)]
    pairs = (
        f"typeof({c}) = 'text', iif(typeof({c}) = 'text', CAST({c} AS BLOB), {c})" for c in names
    )
    return (
        f'WITH "raw rows"({", ".join(names)}) AS ({sql.rstrip().rstrip(";")}\n) '
        f'SELECT {", ".join(pairs)} FROM (SELECT * FROM "raw rows" LIMIT -1 OFFSET 0)'
    )


def _decoded(is_text: int, value: Any) -> Any:
    return value.decode(errors="backslashreplace") if is_text else value
