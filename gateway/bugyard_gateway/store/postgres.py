"""The store's database in PostgreSQL, which several gateways can share."""

import asyncio
import re
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from functools import cache
from typing import Any, Self

import asyncpg

from bugyard_gateway.store.database import Row, Statement, StoreError

_FAILURES = (asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError, OSError)
_PLACEHOLDER = re.compile(r":(\w+)")
_CONNECTIONS, _SCANNERS = 10, 2
_TIMEOUT_S = 20
# A gateway that freezes inside a transaction must not keep an episode locked from the others.
_SERVER_SETTINGS = {"application_name": "bugyard", "idle_in_transaction_session_timeout": "10s"}


class PostgresDatabase:
    """Each write is a transaction of its own; the server groups their commits."""

    def __init__(self, pool: asyncpg.Pool) -> None:
        self._pool = pool
        self._scanners = asyncio.Semaphore(_SCANNERS)

    @classmethod
    async def open(cls, url: str) -> Self:
        try:
            pool = await asyncpg.create_pool(
                url,
                min_size=1,
                max_size=_CONNECTIONS,
                timeout=10,
                command_timeout=_TIMEOUT_S,
                server_settings=_SERVER_SETTINGS,
                reset=_keep_as_is,
            )
        except ValueError as error:
            # Its text may quote a piece of the password.
            raise StoreError(ValueError("the URL is malformed")) from error
        except _FAILURES as error:
            raise StoreError(error) from error
        return cls(pool)

    async def write(self, statements: Sequence[Statement]) -> bool:
        async with self._connection() as connection, connection.transaction():
            status = await connection.execute(*_bind(*statements[0]))
            if status.endswith(" 0"):
                return False
            for statement in statements[1:]:
                await connection.execute(*_bind(*statement))
            return True

    async def read(self, sql: str, **values: Any) -> list[Row]:
        async with self._connection() as connection:
            return [dict(row) for row in await connection.fetch(*_bind(sql, values))]

    async def scan(self, sql: str, **values: Any) -> list[Row]:
        async with self._scanners:
            return await self.read(sql, **values)

    async def close(self) -> None:
        with suppress(*_FAILURES):
            await asyncio.wait_for(self._pool.close(), 5)

    @asynccontextmanager
    async def _connection(self) -> AsyncIterator[Any]:
        try:
            async with self._pool.acquire(timeout=_TIMEOUT_S) as connection:
                yield connection
        except _FAILURES as error:
            raise StoreError(error) from error


async def _keep_as_is(_: object) -> None:
    """We leave no state in a connection, so the pool's reset would be a wasted round trip."""


def _bind(sql: str, values: Mapping[str, Any]) -> tuple[Any, ...]:
    numbered, names = _number_placeholders(sql)
    return (numbered, *(values[name] for name in names))


@cache
def _number_placeholders(sql: str) -> tuple[str, list[str]]:
    names = list(dict.fromkeys(_PLACEHOLDER.findall(sql)))
    return _PLACEHOLDER.sub(lambda match: f"${names.index(match[1]) + 1}", sql), names
