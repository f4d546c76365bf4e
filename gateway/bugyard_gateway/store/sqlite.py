"""The store's database in one SQLite file."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, Self, TypeVar

import aiosqlite

from bugyard_gateway.store.database import DamagedStoreError, Row, Statement, StoreError

log = logging.getLogger(__name__)
T = TypeVar("T")
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)

# In WAL mode, NORMAL loses no commit to a killed process. Only a power cut can take the last few.
_PRAGMAS = """
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = NORMAL;
    PRAGMA foreign_keys = ON;
    PRAGMA journal_size_limit = 67108864;
"""


class _Connection(aiosqlite.Connection):
    """Adds a way to run many statements for the price of one trip to the connection's thread."""

    @classmethod
    async def around(cls, connection: sqlite3.Connection) -> Self:
        await (wrapped := cls(lambda: connection, iter_chunk_size=64))
        return wrapped

    async def run(self, work: Callable[[sqlite3.Connection, Any], T], argument: Any) -> T:
        try:
            result: T = await self._execute(work, self._conn, argument)  # type: ignore[no-untyped-call]
        except sqlite3.Error as error:
            if getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGE:
                raise DamagedStoreError(str(error)) from error
            raise StoreError(error) from error
        return result


class SqliteDatabase:
    """Writes that arrive during a commit share the next one, so load makes each cheaper.

    Once its file is found damaged or gone, it takes no more writes.
    """

    def __init__(self, path: Path, main: _Connection, scanner: _Connection) -> None:
        self._files = {file: _identity(file) for file in (path, Path(f"{path}-wal"))}
        self._damage: str | None = None
        self._main = main
        self._scanner = scanner
        self._pending: list[tuple[Sequence[Statement], asyncio.Future[bool]]] = []
        self._committing: asyncio.Task[None] | None = None

    @classmethod
    async def open(cls, path: Path) -> Self:
        try:
            main = await asyncio.to_thread(_connect, path)
            scanner = await asyncio.to_thread(_connect, path)
        except sqlite3.Error as error:
            raise StoreError(error) from error
        return cls(path, await _Connection.around(main), await _Connection.around(scanner))

    async def write(self, statements: Sequence[Statement]) -> bool:
        outcome = asyncio.get_running_loop().create_future()
        self._pending.append((statements, outcome))
        if self._committing is None or self._committing.done():
            self._committing = asyncio.create_task(self._commit_pending())
        return bool(await outcome)

    async def read(self, sql: str, **values: Any) -> list[Row]:
        return await self._run(self._main, partial(_select, values=values), sql)

    async def scan(self, sql: str, **values: Any) -> list[Row]:
        return await self._run(self._scanner, partial(_select, values=values), sql)

    async def close(self) -> None:
        if self._committing:
            await self._committing
        await self._scanner.close()
        await self._main.close()

    async def _run(
        self, connection: _Connection, work: Callable[[sqlite3.Connection, Any], T], argument: Any
    ) -> T:
        try:
            return await connection.run(work, argument)
        except DamagedStoreError as error:
            if self._damage is None:
                log.error("%s", error)
            self._damage = error.reason
            raise

    def _commit(
        self, connection: sqlite3.Connection, writes: Sequence[Sequence[Statement]]
    ) -> list[bool]:
        if self._damage:
            raise DamagedStoreError(self._damage)
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            applied = [_apply(connection, statements) for statements in writes]
        # SQLite goes on writing to a file that has lost its name, and reports nothing.
        for file, identity in self._files.items():
            if identity and _identity(file) != identity:
                raise DamagedStoreError(f"its file {file.name} was deleted or replaced")
        return applied

    async def _commit_pending(self) -> None:
        while self._pending:
            writes, outcomes = zip(*self._pending, strict=True)
            self._pending = []
            try:
                applied = await self._run(self._main, self._commit, writes)
            except Exception as error:  # noqa: BLE001 - each writer raises it
                for outcome in outcomes:
                    if not outcome.cancelled():
                        outcome.set_exception(error)
            else:
                for outcome, result in zip(outcomes, applied, strict=True):
                    if not outcome.cancelled():
                        outcome.set_result(result)


def _connect(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(path, timeout=10, isolation_level=None, check_same_thread=False)
    connection.row_factory = sqlite3.Row
    try:
        connection.executescript(_PRAGMAS)
        connection.execute("SELECT 1 FROM sqlite_master").fetchone()  # This opens its log.
    except sqlite3.Error:
        connection.close()
        raise
    return connection


def _identity(file: Path) -> int | None:
    with suppress(OSError):
        return file.stat().st_ino
    return None


def _apply(connection: sqlite3.Connection, statements: Sequence[Statement]) -> bool:
    if not connection.execute(*statements[0]).rowcount:
        return False
    for statement in statements[1:]:
        connection.execute(*statement)
    return True


def _select(connection: sqlite3.Connection, sql: str, values: Mapping[str, Any]) -> list[Row]:
    return [dict(row) for row in connection.execute(sql, values)]
