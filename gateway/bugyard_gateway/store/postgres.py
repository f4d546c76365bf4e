"""The store's database in PostgreSQL, which several gateways can share."""

import asyncio
import logging
import re
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from functools import cache
from typing import Any, Self

import asyncpg

from bugyard_gateway.store.database import Row, Statement, StoreError

log = logging.getLogger(__name__)
_FAILURES = (asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError, OSError)
_PLACEHOLDER = re.compile(r":(\w+)")
_TIMEOUT_S = 20
# A gateway that freezes inside a transaction must not keep an episode locked from the others.
# It is set in each, since a pooler gives the next transaction another connection.
_LOCK_LIMIT = "SET LOCAL idle_in_transaction_session_timeout = '10s'"


class PostgresDatabase:
    """Each write is a transaction of its own; the server groups their commits.

    It leaves nothing in a connection, not even a prepared statement, so it works behind a pooler.
    """

    def __init__(self, pool: asyncpg.Pool) -> None:
        self._pool = pool
        self._scanners = asyncio.Semaphore(max(pool.get_max_size() // 5, 1))

    @classmethod
    async def open(cls, url: str, connections: int = 10) -> Self:
        try:
            pool = await asyncpg.create_pool(
                _without_channel_binding(url),
                min_size=1,
                max_size=connections,
                timeout=10,
                command_timeout=_TIMEOUT_S,
                server_settings={"application_name": "bugyard"},
                statement_cache_size=0,
                reset=_keep_as_is,
            )
        except ValueError as error:
            # Its text may quote a piece of the password.
            raise StoreError(ValueError("the URL is malformed")) from error
        except _FAILURES as error:
            raise StoreError(error) from error
        return cls(pool)

    async def write(self, statements: Sequence[Statement]) -> bool:
        async with self._transaction() as connection:
            await connection.execute(_LOCK_LIMIT)
            status = await connection.execute(*_bind(*statements[0]))
            if status.endswith(" 0"):
                return False
            for statement in statements[1:]:
                await connection.execute(*_bind(*statement))
            return True

    async def read(self, sql: str, **values: Any) -> list[Row]:
        async with self._transaction() as connection:
            return [dict(row) for row in await connection.fetch(*_bind(sql, values))]

    async def scan(self, sql: str, **values: Any) -> list[Row]:
        async with self._scanners:
            return await self.read(sql, **values)

    async def close(self) -> None:
        with suppress(*_FAILURES):
            await asyncio.wait_for(self._pool.close(), 5)

    @asynccontextmanager
    async def _transaction(self) -> AsyncIterator[Any]:
        """Also for a read, as a pooler may otherwise part a statement from its parameters."""
        try:
            async with self._pool.acquire(timeout=_TIMEOUT_S) as link, link.transaction():
                yield link
        except _FAILURES as error:
            raise StoreError(error) from error


def _without_channel_binding(url: str) -> str:
    """asyncpg cannot bind a channel, and would send libpq's option to the server as a setting."""
    start, _, query = url.partition("?")
    options = query.split("&")
    if "channel_binding=require" in options:
        log.warning("channel_binding is not supported. Use sslmode=verify-full in its place.")
    return f"{start}?{'&'.join(o for o in options if not o.startswith('channel_binding='))}"


async def _keep_as_is(_: object) -> None:
    """We leave no state in a connection, so the pool's reset would be a wasted round trip."""


def _bind(sql: str, values: Mapping[str, Any]) -> tuple[Any, ...]:
    numbered, names = _number_placeholders(sql)
    return (numbered, *(values[name] for name in names))


@cache
def _number_placeholders(sql: str) -> tuple[str, list[str]]:
    names = list(dict.fromkeys(_PLACEHOLDER.findall(sql)))
    return _PLACEHOLDER.sub(lambda match: f"${names.index(match[1]) + 1}", sql), names
