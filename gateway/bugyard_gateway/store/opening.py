"""Opening the database that the settings name."""

import asyncio
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from importlib.util import find_spec
from tempfile import TemporaryFile

from bugyard_gateway.settings import GatewaySettings
from bugyard_gateway.store.database import Database, StoreError
from bugyard_gateway.store.episodes import check_writable
from bugyard_gateway.store.schema import migrate
from bugyard_gateway.store.sqlite import SqliteDatabase
from bugyard_shared.errors import BadInputError

FILE_NAME = "episodes.sqlite"


@asynccontextmanager
async def open_database(settings: GatewaySettings) -> AsyncIterator[Database]:
    """The database, with its schema up to date."""
    url = settings.database_url
    database = await (
        _open_postgres(url, settings.database_connections) if url else _open_sqlite(settings)
    )
    try:
        await migrate(database)
        yield database
    finally:
        await database.close()


def check_database(settings: GatewaySettings) -> None:
    """Raise BadInputError, with one line, unless episodes can be stored."""

    async def try_it() -> None:
        async with open_database(settings) as database:
            await check_writable(database)

    try:
        # In a thread, because the caller may have an event loop running.
        with ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, try_it()).result()
    except StoreError as error:
        place = "BUGYARD_DATABASE_URL" if settings.database_url else settings.data / FILE_NAME
        raise BadInputError(f"Cannot store episodes in {place}: {error.reason}.") from error


async def _open_sqlite(settings: GatewaySettings) -> Database:
    try:
        settings.data.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=settings.data).close()
    except OSError as error:
        raise BadInputError(
            f"Cannot write to the data folder {settings.data}: {error.strerror}. "
            "Choose another with --data."
        ) from error
    return await SqliteDatabase.open(settings.data / FILE_NAME)


async def _open_postgres(url: str, connections: int) -> Database:
    if not url.startswith(("postgresql://", "postgres://")):
        raise BadInputError(
            "BUGYARD_DATABASE_URL must start with postgresql://. Unset it to use SQLite."
        )
    if not find_spec("asyncpg"):
        raise BadInputError("PostgreSQL needs an extra: pip install 'bugyard[postgres]'.")
    from bugyard_gateway.store.postgres import PostgresDatabase

    return await PostgresDatabase.open(url, connections)
