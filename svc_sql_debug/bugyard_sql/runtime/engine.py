"""Read-only SQLite with counted steps, a stopped clock and seeded chance."""

import sqlite3
from functools import partial
from itertools import repeat
from operator import length_hint
from random import Random
from typing import Any

NOW = "2025-01-15 12:00:00"
STEP_SAMPLE = 10
MAX_VALUE_BYTES = 200_000
_CLOCKED = ("date", "time", "datetime", "julianday", "unixepoch", "strftime", "timediff")
_CURRENT = {"current_date": NOW[:10], "current_time": NOW[11:], "current_timestamp": NOW}
_MEANS_NOW = ("now", "subsec", "subsecond")
_READING = {
    *(sqlite3.SQLITE_SELECT, sqlite3.SQLITE_READ),
    *(sqlite3.SQLITE_FUNCTION, sqlite3.SQLITE_RECURSIVE),
}
_UNSAFE_FUNCTIONS = ("load_extension", "fts3_tokenizer")
_FAILURES = {
    sqlite3.SQLITE_INTERRUPT: "timeout",
    sqlite3.SQLITE_TOOBIG: "memory_limit",
}


class Engine:
    """Runs queries on one database after another."""

    def __init__(self) -> None:
        self._db = sqlite3.connect(":memory:", isolation_level=None)
        self._db.text_factory = partial(str, encoding="utf-8", errors="backslashreplace")
        self._db.execute("PRAGMA temp_store = MEMORY")
        self._db.execute("PRAGMA query_only = ON")
        self._db.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, MAX_VALUE_BYTES)
        self._stock: sqlite3.Connection | None = None
        self._rng: Random | None = None
        self._image: bytes | None = None
        self._reverse = self._denied = False
        self._tame_functions()

    def _tame_functions(self) -> None:
        define = self._db.create_function
        for name in _CLOCKED:
            define(name, -1, partial(self._at_fixed_time, name), deterministic=True)
        for name, value in _CURRENT.items():
            define(name, 0, partial(str, value), deterministic=True)
        define("random", 0, lambda: self._chance().getrandbits(64) - (1 << 63))
        define("randomblob", 1, self._random_blob)

    def _chance(self) -> Random:
        self._rng = self._rng or Random(0)
        return self._rng

    def _random_blob(self, size: Any) -> bytes:
        if int(size) > MAX_VALUE_BYTES:
            raise OverflowError  # The sqlite3 module reports this as SQLITE_TOOBIG.
        return self._chance().randbytes(max(int(size), 1))

    def _at_fixed_time(self, name: str, *given: Any) -> Any:
        """SQLite's own function, except that 'now', however it is spelt or built, is `NOW`."""
        values = list(given)
        first = int(name == "strftime")
        if len(values) == first:
            values.append(NOW)
        for position in range(first, min(len(values), 2 if name == "timediff" else first + 1)):
            value = values[position]
            text = value.decode("latin-1") if isinstance(value, bytes) else str(value)
            if text.partition("\0")[0].lower() in _MEANS_NOW:
                values[position] = NOW
        self._stock = self._stock or sqlite3.connect(":memory:")
        call = f"SELECT {name}({','.join('?' * len(values))})"
        return self._stock.execute(call, values).fetchone()[0]

    def _authorize(self, action: int, first: str | None, second: str | None, *_: object) -> int:
        if action in _READING and second not in _UNSAFE_FUNCTIONS:
            return sqlite3.SQLITE_OK
        # SQLite asks this when it first sets up a table-valued function such as json_each.
        if action == sqlite3.SQLITE_UPDATE and first == "sqlite_master":
            return sqlite3.SQLITE_OK
        self._denied = True
        return sqlite3.SQLITE_DENY

    def use(self, image: bytes, *, reverse: bool) -> None:
        """Switch to a database. With `reverse`, scans that no ORDER BY governs run backwards."""
        if image is self._image and reverse == self._reverse:
            return
        self._db.set_authorizer(None)
        if image is not self._image:
            self._db.deserialize(image)
        if reverse != self._reverse:
            self._db.execute(f"PRAGMA reverse_unordered_selects = {int(reverse)}")
        self._image, self._reverse = image, reverse
        # This also expires every cached statement, so none outlives its database.
        self._db.set_authorizer(self._authorize)

    def run(self, sql: str, values: dict[str, Any], steps: int, rows: int) -> dict[str, Any]:
        """Up to `rows` rows, with column names and steps taken; or a failure and its message."""
        allowed = steps // STEP_SAMPLE + 1
        ticks = repeat(False, allowed)
        self._db.set_progress_handler(partial(next, ticks, True), STEP_SAMPLE)
        self._denied, self._rng = False, None
        cursor = self._db.cursor()
        try:
            found = cursor.execute(sql, values).fetchmany(rows)
            columns = [column[0][:80] for column in cursor.description or ()]
        except (sqlite3.Error, ValueError) as error:
            return {"failure": self._failure(error), "message": str(error)[:300]}
        finally:
            cursor.close()
            self._db.set_progress_handler(None, 0)
        spent = (allowed - length_hint(ticks)) * STEP_SAMPLE
        return {"columns": columns, "rows": [_plain(row) for row in found], "steps": spent}

    def _failure(self, error: Exception) -> str:
        if self._denied:
            return "forbidden"
        return _FAILURES.get(getattr(error, "sqlite_errorcode", 0), "runtime_error")

    def close(self) -> None:
        self._db.close()
        if self._stock:
            self._stock.close()


def _plain(row: tuple[Any, ...]) -> tuple[Any, ...]:
    if bytes not in map(type, row):
        return row
    return tuple(f"x'{value.hex()}'" if isinstance(value, bytes) else value for value in row)
