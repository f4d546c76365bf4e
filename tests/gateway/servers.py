"""Real servers on loopback sockets, in the tests' own event loop, and clients for them."""

import asyncio
import inspect
import json
import socket
import ssl
from contextlib import asynccontextmanager, nullcontext

import httpx
import uvicorn
from websockets.asyncio.client import connect

from bugyard_shared.service_app import create_service_app
from bugyard_shared.serving import listen
from bugyard_shared.settings import ServiceSettings

LAMP = {"problem_id": "mend_word/lamp"}
# Loading the system's certificates for each client would take most of a test's time.
_NO_CERTIFICATES = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


class _Server(uvicorn.Server):
    capture_signals = staticmethod(nullcontext)


@asynccontextmanager
async def serving(app, port=0):
    """Gives the URL."""
    with listen("127.0.0.1", port) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        url = url_of(listener)
        options = {"ws": "websockets-sansio", "proxy_headers": False, "access_log": False}
        options |= {"ws_per_message_deflate": False}
        server = _Server(
            uvicorn.Config(app, log_config=None, timeout_graceful_shutdown=1, **options)
        )
        running = asyncio.create_task(server.serve([listener]))
        await eventually(lambda: server.started or running.done())
        try:
            yield url
        finally:
            server.should_exit = True
            await running


def service_app(domain):
    """It shares no grades, so that a test can count, hold and fail each one."""
    return create_service_app(domain.spec, ServiceSettings(workers=2, grade_cache_mb=0))


def service(domain, port=0):
    return serving(service_app(domain), port)


def url_of(listener):
    return f"http://127.0.0.1:{listener.getsockname()[1]}"


def port_of(url):
    return httpx.URL(url).port


async def eventually(condition, timeout_s=30):
    """Wait for a function, plain or async, to give a true value, and return that."""
    async with asyncio.timeout(timeout_s):
        while True:
            result = condition()
            if result := await result if inspect.isawaitable(result) else result:
                return result
            await asyncio.sleep(0.01)


class Client(httpx.AsyncClient):
    """`reset` and `step` insist on success, and give the reply's JSON."""

    def __init__(self, url, **options):
        super().__init__(
            base_url=url, timeout=60, verify=_NO_CERTIFICATES, trust_env=False, **options
        )
        self.url = url

    async def ok(self, path, body=None):
        response = await (self.get(path) if body is None else self.post(path, json=body))
        assert response.status_code == 200, response.text
        return response.json()

    async def reset(self, **options):
        return await self.ok("/reset", options)

    async def start(self, **options):
        """The session id of a new episode whose answer is `lamp`."""
        return (await self.reset(**LAMP, **options))["session_id"]

    async def step(self, session_id, content=None, **fields):
        return await self.ok("/step", {"session_id": session_id, "content": content, **fields})

    async def try_step(self, session_id, content=None, **fields):
        return await self.post(
            "/step", json={"session_id": session_id, "content": content, **fields}
        )

    async def state(self, session_id):
        return await self.ok(f"/state?session_id={session_id}")

    async def is_ready(self):
        return (await self.get("/ready")).status_code == 200

    async def metric(self, start):
        """The sum of the samples whose line starts so."""
        lines = (await self.get("/metrics")).text.splitlines()
        return sum(float(line.split()[-1]) for line in lines if line.startswith(start))

    def socket(self, path="/ws", **options):
        return connect(self.url.replace("http", "ws", 1) + path, proxy=None, **options)


async def say(socket, kind, **data):
    await socket.send(json.dumps({"type": kind, "data": data}))
    return json.loads(await socket.recv())
