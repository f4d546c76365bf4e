"""One service URL: its connections, its queue and whether it is up."""

import asyncio
import time
from contextlib import aclosing
from functools import cache
from typing import NamedTuple, cast

import aiohttp
import httpx
from httpx_aiohttp import AiohttpTransport
from pydantic import BaseModel, ValidationError

from bugyard_gateway.settings import GatewaySettings
from bugyard_shared.contract import REQUEST_ID_HEADER
from bugyard_shared.errors import OverloadedError, UnavailableError
from bugyard_shared.patience import WAITED_HEADER
from bugyard_shared.serving import request_id

_HEALTH_TRIES = 3
# A balancer that works by connection gives a new replica work only when connections are renewed.
_RENEW_EVERY = 200
_CLOSE = ("connection", "close")
_url = cache(httpx.URL)


class Health(BaseModel):
    domain: str
    sandbox: list[str]
    catalogue_digest: str


class Answer(NamedTuple):
    status: int
    body: bytes


class NoAnswerError(UnavailableError):
    """A try that failed in a way which another try may not. Its argument is the reason."""


class Replica:
    """A service, or a balancer in front of several. It shares no connection with any other URL."""

    def __init__(self, url: str, settings: GatewaySettings) -> None:
        self.url = url
        self.health: Health | None = None
        self.up = False
        self.load = 0
        self._settings = settings
        self._calls = 0
        self._connections = asyncio.Semaphore(settings.service_connections)
        self._deadlines: set[asyncio.Timeout] = set()
        # httpx's own pool slows down with the square of its connections; aiohttp's does not.
        self._transport = AiohttpTransport(
            verify=url.startswith("https:"),
            limits=httpx.Limits(max_connections=None, keepalive_expiry=30),
        )

    async def post(self, path: str, body: bytes, timeout_s: float, *, renew: bool) -> Answer:
        """Make one try. With `renew`, its connection is not used again.

        Raises NoAnswerError, or OverloadedError when too many calls are waiting.
        """
        self.load += 1
        started = time.monotonic()
        try:
            await self._take_connection()
            try:
                return await self._post(path, body, timeout_s, renew, time.monotonic() - started)
            finally:
                self._connections.release()
        finally:
            self.load -= 1

    async def get(self, path: str, timeout_s: float) -> bytes:
        """Fetch past the queue, on a connection that is then closed. Raises NoAnswerError."""
        request = httpx.Request("GET", _url(self.url + path), headers=[_CLOSE])
        answer = await self._send(request, asyncio.timeout(timeout_s))
        if answer.status != 200:
            raise NoAnswerError(f"status {answer.status}")
        return answer.body

    async def check(self) -> Health | None:
        """Ask for the service's health. If it is down, calls in flight stop waiting for it."""
        for _ in range(_HEALTH_TRIES):
            try:
                body = await self.get("/health", self._settings.health_timeout_s)
                self.health, self.up = Health.model_validate_json(body), True
            except (NoAnswerError, ValidationError) as error:
                frozen = error.args == ("timeout",)
            else:
                return self.health
        self.up = False
        # A service that only refuses new connections may be draining, and will still answer.
        for deadline in self._deadlines if frozen else ():
            if not deadline.expired():
                deadline.reschedule(0)
        return None

    async def close(self) -> None:
        await self._transport.aclose()

    async def _take_connection(self) -> None:
        settings = self._settings
        if self.load > settings.service_connections + settings.service_backlog:
            raise OverloadedError("Too many calls await a service (BUGYARD_SERVICE_BACKLOG).")
        patience = settings.queue_timeout_s if self._connections.locked() else None
        try:
            async with asyncio.timeout(patience):
                await self._connections.acquire()
        except TimeoutError:
            raise OverloadedError(
                "The service is too busy (BUGYARD_QUEUE_TIMEOUT_S). Retry soon."
            ) from None

    async def _post(
        self, path: str, body: bytes, timeout_s: float, renew: bool, waited: float
    ) -> Answer:
        self._calls += 1
        headers = [("content-type", "application/json"), (REQUEST_ID_HEADER, request_id.get())]
        if path != "/score":
            headers.append((WAITED_HEADER, str(round(waited * 1000))))
        if renew or self._calls % _RENEW_EVERY == 0:
            headers.append(_CLOSE)
        request = httpx.Request("POST", _url(self.url + path), headers=headers, content=body)
        return await self._send(request, asyncio.timeout(timeout_s), abortable=True)

    async def _send(
        self, request: httpx.Request, deadline: asyncio.Timeout, *, abortable: bool = False
    ) -> Answer:
        # Straight to the transport: a client's cookies, redirects and hooks would only cost time.
        try:
            async with deadline:
                if abortable:
                    self._deadlines.add(deadline)
                response = await self._transport.handle_async_request(request)
                async with aclosing(cast(httpx.AsyncByteStream, response.stream)) as stream:
                    return Answer(response.status_code, b"".join([part async for part in stream]))
        except TimeoutError as error:
            raise NoAnswerError("timeout") from error
        except (httpx.TransportError, aiohttp.ClientError) as error:
            raise NoAnswerError("unreachable") from error
        finally:
            self._deadlines.discard(deadline)
