"""The store's database in one SQLite file."""

import asyncio
import sqlite3
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, Self, TypeVar

import aiosqlite

from bugyard_gateway.store.database import Row, Statement, StoreError

T = TypeVar("T")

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
            raise StoreError(error) from error
        return result


class SqliteDatabase:
    """Writes that arrive during a commit share the next one, so load makes each cheaper."""

    def __init__(self, main: _Connection, scanner: _Connection) -> None:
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
        return cls(await _Connection.around(main), await _Connection.around(scanner))

    async def write(self, statements: Sequence[Statement]) -> bool:
        outcome = asyncio.get_running_loop().create_future()
        self._pending.append((statements, outcome))
        if self._committing is None or self._committing.done():
            self._committing = asyncio.create_task(self._commit_pending())
        return bool(await outcome)

    async def read(self, sql: str, **values: Any) -> list[Row]:
        return await self._main.run(partial(_select, values=values), sql)

    async def scan(self, sql: str, **values: Any) -> list[Row]:
        return await self._scanner.run(partial(_select, values=values), sql)

    async def close(self) -> None:
        if self._committing:
            await self._committing
        await self._scanner.close()
        await self._main.close()

    async def _commit_pending(self) -> None:
        while self._pending:
            writes, outcomes = zip(*self._pending, strict=True)
            self._pending = []
            try:
                applied = await self._main.run(_commit, writes)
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
    except sqlite3.Error:
        connection.close()
        raise
    return connection


def _commit(connection: sqlite3.Connection, writes: Sequence[Sequence[Statement]]) -> list[bool]:
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        return [_apply(connection, statements) for statements in writes]


def _apply(connection: sqlite3.Connection, statements: Sequence[Statement]) -> bool:
    if not connection.execute(*statements[0]).rowcount:
        return False
    for statement in statements[1:]:
        connection.execute(*statement)
    return True


def _select(connection: sqlite3.Connection, sql: str, values: Mapping[str, Any]) -> list[Row]:
    return [dict(row) for row in connection.execute(sql, values)]
