"""Guarded SQLite with counted steps, a stopped clock and seeded chance."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from itertools import repeat
from operator import length_hint
from random import Random
from typing import Any

import apsw

from bugyard_sql.runtime.connection import Row, connect, fetch, image_of, quoted

STEP_SAMPLE = 10
MAX_VALUE_BYTES = 200_000
READING = frozenset(
    (apsw.SQLITE_SELECT, apsw.SQLITE_READ, apsw.SQLITE_FUNCTION, apsw.SQLITE_RECURSIVE)
)
_CHANGES = """CREATE_TABLE CREATE_VIEW CREATE_INDEX CREATE_TRIGGER ALTER_TABLE
    CREATE_TEMP_TABLE CREATE_TEMP_VIEW CREATE_TEMP_INDEX CREATE_TEMP_TRIGGER
    DROP_TABLE DROP_VIEW DROP_INDEX DROP_TRIGGER
    DROP_TEMP_TABLE DROP_TEMP_VIEW DROP_TEMP_INDEX DROP_TEMP_TRIGGER
    INSERT UPDATE DELETE TRANSACTION SAVEPOINT ANALYZE REINDEX PRAGMA"""
BUILDING = READING | {getattr(apsw, f"SQLITE_{name}") for name in _CHANGES.split()}
"""What a pipeline may do to its own copy of a database."""
_PRAGMAS = (
    *("table_info", "table_xinfo", "table_list", "index_list", "index_info", "index_xinfo"),
    *("foreign_key_list", "foreign_key_check", "foreign_keys", "defer_foreign_keys"),
)
_TUNING_PRAGMAS = (
    "journal_mode",
    "synchronous",
    "cache_size",
    "temp_store",
    "busy_timeout",
    "optimize",
)
"""They do nothing for a database in memory, so they are skipped."""
_TYPES = {int: "INTEGER", float: "REAL", str: "TEXT"}
_COMPILE_STEPS = 1_000_000
_UNSAFE_FUNCTIONS = ("load_extension", "fts3_tokenizer")
_FAILURES: dict[type[Exception], str] = {
    apsw.InterruptError: "timeout",
    apsw.TooBigError: "memory_limit",
    apsw.NoMemError: "memory_limit",
    apsw.FullError: "memory_limit",
}


class Engine:
    """Runs statements on one database after another. They may do only what is `allowed`.

    Steps are counted `sample` at a time.
    """

    def __init__(self, allowed: frozenset[int] = READING, sample: int = STEP_SAMPLE) -> None:
        self._db, self._allowed, self._sample = connect(), allowed, sample
        self._db.execute(f"PRAGMA query_only = {int(allowed == READING)}")
        self._db.config(apsw.SQLITE_DBCONFIG_DEFENSIVE, 1)
        self._db.limit(apsw.SQLITE_LIMIT_LENGTH, MAX_VALUE_BYTES)
        self._db.drop_modules(None)  # Full-text search, R-trees and page statistics.
        self._db.create_scalar_function("random", self._random, 0)
        self._db.create_scalar_function("randomblob", self._random_blob, 1)
        self._rng: Random | None = None
        self._image: bytes | None = None
        self._reverse = self._denied = False

    def _chance(self) -> Random:
        self._rng = self._rng or Random(0)
        return self._rng

    def _random(self, *_: Any) -> int:
        return self._chance().getrandbits(64) - (1 << 63)

    def _random_blob(self, *given: Any) -> bytes:
        size = given[0] if isinstance(given[0], int | float) else 1
        if size > MAX_VALUE_BYTES:
            raise apsw.TooBigError("string or blob too big")
        return self._chance().randbytes(int(max(size, 1)))

    def _authorize(self, action: int, first: str | None, second: str | None, *_: object) -> int:
        if action == apsw.SQLITE_PRAGMA and action in self._allowed:
            if str(first).lower() in _TUNING_PRAGMAS:
                return apsw.SQLITE_IGNORE
            if str(first).lower() in _PRAGMAS:
                return apsw.SQLITE_OK
        elif action in self._allowed and second not in _UNSAFE_FUNCTIONS:
            return apsw.SQLITE_OK
        # SQLite asks this when it first sets up a table-valued function such as json_each.
        if action == apsw.SQLITE_UPDATE and first == "sqlite_master":
            return apsw.SQLITE_OK
        self._denied = True
        return apsw.SQLITE_DENY

    def use(self, image: bytes, *, reverse: bool) -> None:
        """Switch to a database. With `reverse`, scans that no ORDER BY governs run backwards."""
        self._db.set_authorizer(None)
        if image and image is not self._image:
            self._db.deserialize("main", image)
        if reverse != self._reverse:
            self._db.config(apsw.SQLITE_DBCONFIG_REVERSE_SCANORDER, int(reverse))
        self._image, self._reverse = image, reverse
        self._db.set_authorizer(self._authorize)

    def run(self, sql: str, values: Mapping[str, Any], steps: int, rows: int) -> dict[str, Any]:
        """Up to `rows` rows, with column names and steps taken; or a failure and its message."""
        with self._metered(steps) as result:
            columns, found = fetch(self._db, sql, values, rows)
            result["columns"] = [column[:80] for column in columns]
            result["rows"] = [_plain(row) for row in found]
        return result

    def image(self) -> bytes:
        self._db.set_authorizer(None)  # SQLite asks for the number of pages with a PRAGMA.
        return image_of(self._db)

    def compiles(self, sql: str, values: Mapping[str, Any]) -> bool:
        return "rows" in self.run(f"EXPLAIN {sql}", values, _COMPILE_STEPS, 1)

    def add_table(self, name: str, columns: Sequence[str], rows: Sequence[Row]) -> None:
        """A temporary table, unless the name is taken. Typed columns can be joined by an index."""
        kinds = ({type(row[at]) for row in rows} - {type(None)} for at in range(len(columns)))
        types = (_TYPES[kind.pop()] if len(kind) == 1 else "" for kind in kinds)
        listed = ", ".join(f"{quoted(c)} {kind}" for c, kind in zip(columns, types, strict=True))
        with suppress(apsw.Error):
            self._db.execute(f"CREATE TEMP TABLE {quoted(name)} ({listed})")
            marks = ", ".join("?" * len(columns))
            self._db.executemany(f"INSERT INTO temp.{quoted(name)} VALUES ({marks})", rows)

    @contextmanager
    def _metered(self, steps: int) -> Iterator[dict[str, Any]]:
        """Gives a result, and adds to it the steps that were taken, or else the failure."""
        result: dict[str, Any] = {}
        allowed = steps // self._sample + 1
        ticks = repeat(False, allowed)
        self._db.set_progress_handler(partial(next, ticks, True), self._sample)
        self._denied = False
        if self._allowed == READING:  # A pipeline's statements draw from one stream instead.
            self._rng = None
        try:
            yield result
            result["steps"] = (allowed - length_hint(ticks)) * self._sample
        except (apsw.Error, ValueError) as error:
            failure = "forbidden" if self._denied else _FAILURES.get(type(error), "runtime_error")
            result |= {"failure": failure, "message": str(error)[:300]}
        except KeyError as error:
            result |= {"failure": "runtime_error", "message": f"{error} has no value"[:300]}
        finally:
            self._db.set_progress_handler(None)

    def close(self) -> None:
        self._db.close()


def _plain(row: Row) -> Row:
    if bytes not in map(type, row):
        return row
    return tuple(f"x'{value.hex()}'" if isinstance(value, bytes) else value for value in row)
