"""The parts of a running gateway, and its housekeeping."""

import asyncio
import logging
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress

from starlette.requests import HTTPConnection

from bugyard_gateway.metrics import Metrics
from bugyard_gateway.play import Referee
from bugyard_gateway.services.directory import Directory
from bugyard_gateway.settings import GatewaySettings
from bugyard_gateway.store.database import Database, StoreError, now_ms
from bugyard_gateway.store.episodes import EpisodeStore
from bugyard_gateway.store.history import History
from bugyard_gateway.store.opening import open_database
from bugyard_gateway.store.sessions import SessionStore
from bugyard_shared.errors import OverloadedError

log = logging.getLogger(__name__)

_DAY_MS = 86_400_000
_LONGEST_PAUSE_S = 60


class Sockets:
    """The open WebSockets, and the stored sessions that they keep alive."""

    def __init__(self, limit: int) -> None:
        self.open = 0
        self.answering = 0
        self.draining = False
        self.attached: Counter[str] = Counter()
        self._limit = limit

    @contextmanager
    def slot(self, session_id: str | None) -> Iterator[None]:
        if self.open >= self._limit:
            raise OverloadedError(f"All {self._limit} sockets are open (BUGYARD_MAX_SOCKETS).")
        self.open += 1
        if session_id:
            self.attached[session_id] += 1
        try:
            yield
        finally:
            self.open -= 1
            if session_id:
                self.attached[session_id] -= 1
                if not self.attached[session_id]:
                    del self.attached[session_id]

    async def drain(self) -> None:
        """Take no more messages, and wait until those in hand are answered."""
        self.draining = True
        while self.answering:
            await asyncio.sleep(0.02)


class Gateway:
    def __init__(self, settings: GatewaySettings, database: Database) -> None:
        self.settings = settings
        self.database = database
        self.metrics = Metrics()
        self.directory = Directory(settings, self.metrics)
        self.episodes = EpisodeStore(database)
        self.sessions = SessionStore(database, settings.session_timeout_s)
        self.history = History(database)
        self.referee = Referee(settings, self.directory, self.episodes, self.metrics)
        self.sockets = Sockets(settings.max_sockets)
        self.metrics.sockets.set_function(lambda: self.sockets.open)

    async def keep_house(self) -> None:
        """For ever: keep attached sessions alive, and delete idle sessions and old episodes."""
        while True:
            try:
                await self.sessions.keep(list(self.sockets.attached))
                await self.sessions.expire()
                await self._prune()
            except StoreError as error:
                log.warning("Housekeeping failed: %s", error.reason)
            await asyncio.sleep(min(self.settings.session_timeout_s / 4, _LONGEST_PAUSE_S))

    async def _prune(self) -> None:
        settings, now = self.settings, now_ms()
        if settings.retention_days:
            resumable_ms = 1000 * max(settings.session_timeout_s, settings.socket_timeout_s)
            before = now - round(settings.retention_days * _DAY_MS)
            await self.episodes.prune(before, round(max(now - resumable_ms, 0)))


@asynccontextmanager
async def open_gateway(settings: GatewaySettings) -> AsyncIterator[Gateway]:
    async with open_database(settings) as database:
        gateway = Gateway(settings, database)
        housekeeping = asyncio.create_task(gateway.keep_house())
        try:
            async with gateway.directory.watching():
                yield gateway
        finally:
            housekeeping.cancel()
            with suppress(asyncio.CancelledError):
                await housekeeping


def gateway_of(connection: HTTPConnection) -> Gateway:
    gateway: Gateway = connection.app.state.gateway
    return gateway
