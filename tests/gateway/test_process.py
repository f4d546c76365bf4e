"""The gateway as a process of its own: killed, stopped, and out of disk."""

import asyncio
import os
import resource
import signal
import subprocess
import sys
from contextlib import suppress

import httpx
import pytest

from bugyard_shared.serving import listen
from tests.gateway.servers import LAMP, Client, eventually, say, url_of

SERVE = """
import socket, sys
from bugyard_gateway.app import create_app
from bugyard_gateway.settings import GatewaySettings
from bugyard_shared.serving import run_server

settings = GatewaySettings.load()
assert "openenv" not in sys.modules
run_server("gateway", create_app(settings), settings, socket.socket(fileno=int(sys.argv[1])))
"""


@pytest.fixture
async def process(service_url, tmp_path):
    """A gateway process on the test's store. Its `client` talks to it."""
    settings = {"BUGYARD_SERVICE_URLS": service_url, "BUGYARD_DATA": str(tmp_path / "data")}
    with listen("127.0.0.1", 0) as listener:
        url, command = url_of(listener), [sys.executable, "-c", SERVE, str(listener.fileno())]
        how = {"env": os.environ | settings, "stderr": subprocess.DEVNULL}
        process = subprocess.Popen(command, pass_fds=[listener.fileno()], **how)
    try:
        async with Client(url) as process.client:
            await eventually(process.client.is_ready, 60)
            yield process
    finally:
        process.kill()
        process.wait()


async def test_kill_9_under_load_loses_no_acknowledged_step(process, start):
    acknowledged = []

    async def play():
        with suppress(httpx.TransportError):
            while True:
                session = await process.client.start()
                acknowledged.append((session, await process.client.step(session, "lamb")))

    players = asyncio.gather(*(play() for _ in range(8)))
    await eventually(lambda: len(acknowledged) > 40)
    process.kill()
    await players
    successor = await start()
    for session, reply in acknowledged:
        state = await successor.state(session)
        assert (state["attempts"], state["score"]) == (1, reply["observation"]["score"])


async def test_sigterm_lets_steps_in_flight_finish(process, spelling):
    gateway = process.client
    async with gateway.socket() as busy, gateway.socket() as idle:
        await say(busy, "reset", **LAMP)
        steps = asyncio.gather(
            say(busy, "step", content="hold\nlamp"),
            gateway.step(await gateway.start(), "hold\nlamp"),
        )
        await eventually(lambda: spelling.calls["grade"] == 2)
        process.send_signal(signal.SIGTERM)

        async def refuses_connections():
            with suppress(httpx.TransportError):
                async with Client(gateway.url) as newcomer:
                    await newcomer.get("/health")
                return False
            return True

        await eventually(refuses_connections)
        spelling.released.set()
        frame, reply = await steps
        assert frame["data"]["reward"] == reply["reward"] == 1.0
        await idle.wait_closed()
        assert idle.close_code == 1012
    await eventually(lambda: process.poll() is not None)


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
async def test_a_full_disk_is_a_503_and_the_episode_goes_on_when_there_is_room(process):
    gateway, unlimited = process.client, resource.RLIM_INFINITY
    async with gateway.socket() as socket:
        await say(socket, "reset", **LAMP)
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (0, unlimited))
        assert (await say(socket, "step", content="lamb"))["data"]["status"] == 503
        assert not await gateway.is_ready()
        assert (await gateway.ok("/score", {"items": [LAMP | {"content": "lamp"}]}))["results"][0][
            "solved"
        ]
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))
        reply = (await say(socket, "step", content="lamb"))["data"]
        assert (reply["reward"], reply["observation"]["attempts_left"]) == (0.8, 2)
