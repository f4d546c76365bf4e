"""The service's end of a fork server: starting it, and taking and retiring its children."""

import asyncio
import json
import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from typing import Self

from bugyard_shared.errors import SandboxUnavailableError
from bugyard_shared.sandbox.protocol import RETIRE, SPAWNED
from bugyard_shared.settings import SandboxSettings

_BOOT = (
    "import json, sys; options = json.loads(sys.argv[1]); sys.path[:] = options['path'];"
    "sys.modules['_hashlib'] = None;"  # OpenSSL makes forks slower, and hashlib works without it.
    "from bugyard_shared.sandbox.fork_server import main; main(options)"
)
# Not -I, which would ignore PYTHONHASHSEED.
_FLAGS = ("-S", "-s", "-P", "-X", "utf8", "-W", "ignore")
_ENVIRONMENT = {"PYTHONHASHSEED": "0", "TZ": "UTC", "LC_ALL": "C", "LD_BIND_NOW": "1"}
_START_TIMEOUT_S = 120
_CHILDREN_PER_WORKER = 2  # One for its job, and one that may be kept for reading.
_CPUCLOCK_SCHED = 2


@dataclass
class Child:
    pid: int
    socket: socket.socket
    output: int
    output_read: int = 0
    jobs: int = 0

    def cpu_seconds(self) -> float:
        """CPU time so far, from the kernel. It stays readable until the child is retired."""
        if sys.platform != "linux":
            return time.monotonic()
        return time.clock_gettime((~self.pid << 3) | _CPUCLOCK_SCHED)  # clock_getcpuclockid(3)

    def close(self) -> None:
        self.socket.close()
        os.close(self.output)


class Spawner:
    """One fork server. Once it is not `alive`, every call raises SandboxUnavailableError."""

    def __init__(self, process: subprocess.Popen[bytes], control: socket.socket) -> None:
        self.alive = True
        self.layers: list[str] = []
        self.pid = process.pid
        self._process = process
        self._control = control
        self._loop = asyncio.get_running_loop()
        self._ready: asyncio.Queue[Child | None] = asyncio.Queue()
        self._children = 0
        self.kept: list[Child] = []
        self._statuses: dict[int, asyncio.Future[int | None]] = {}

    @classmethod
    async def start(cls, runtime: str, settings: SandboxSettings) -> Self:
        ours, theirs = socket.socketpair()
        with theirs:
            process = subprocess.Popen(
                [sys.executable, *_FLAGS, "-c", _BOOT, _options(runtime, settings)],
                stdin=theirs.fileno(),
                env=_ENVIRONMENT | _loader_path(),
                process_group=0,
            )
        ours.setblocking(False)
        spawner = cls(process, ours)
        try:
            await spawner._greet(_CHILDREN_PER_WORKER * settings.workers + 1)
        except BaseException:
            spawner.stop()
            raise
        return spawner

    async def _greet(self, children: int) -> None:
        async with asyncio.timeout(_START_TIMEOUT_S):
            greeting = await self._loop.sock_recv(self._control, 4096)
        if not greeting:
            raise SandboxUnavailableError("The sandbox's fork server died while it was starting.")
        if "error" in (hello := json.loads(greeting)):
            raise SandboxUnavailableError(
                f"Submissions cannot be confined here: {hello['error']}. Run Bugyard in Docker, or "
                "pass --unsafe-no-sandbox if you trust every submission."
            )
        self.layers = hello["layers"]
        self._loop.add_reader(self._control.fileno(), self._receive)
        self._control.send(RETIRE.pack(0, True) * children)
        self._children = children

    def _receive(self) -> None:
        try:
            message, descriptors, _, _ = socket.recv_fds(self._control, SPAWNED.size, 2)
        except BlockingIOError:
            return
        except OSError:
            message, descriptors = b"", []
        if len(descriptors) != 2:
            for descriptor in descriptors:
                os.close(descriptor)
            return self.stop()
        retired, status, pid = SPAWNED.unpack(message)
        if (waiter := self._statuses.pop(retired, None)) and not waiter.done():
            waiter.set_result(status)
        channel = socket.socket(socket.AF_UNIX, socket.SOCK_STREAM, 0, descriptors[0])
        channel.setblocking(False)
        self._ready.put_nowait(Child(pid, channel, descriptors[1]))

    async def take(self) -> Child:
        """A confined child that waits for its job. Pass it to `retire` afterwards."""
        if (child := await self._ready.get()) is None:
            self._ready.put_nowait(None)
            raise SandboxUnavailableError("The sandbox's fork server died.")
        return child

    def retire(self, child: Child) -> asyncio.Future[int | None]:
        """Kill and replace a child. Gives its wait status, or None if the fork server died."""
        child.close()
        status: asyncio.Future[int | None] = self._loop.create_future()
        self._statuses[child.pid] = status
        is_quiet = self._ready.qsize() + len(self.kept) >= self._children - 2
        try:
            self._control.send(RETIRE.pack(child.pid, is_quiet))
        except OSError:
            self.stop()
        return status

    def discard_idle(self) -> None:
        """Replace every child that has no job."""
        while self.alive and not self._ready.empty():
            if child := self._ready.get_nowait():
                self.retire(child)
        while self.kept:
            self.retire(self.kept.pop())

    def stop(self) -> None:
        """End the fork server and all of its children."""
        if self.alive:
            self.alive = False
            self._loop.remove_reader(self._control.fileno())
            self._control.close()
            with suppress(ProcessLookupError):
                os.killpg(self.pid, signal.SIGKILL)
            self._process.wait()
            while self.kept:
                self.kept.pop().close()
            while not self._ready.empty():
                if child := self._ready.get_nowait():
                    child.close()
            self._ready.put_nowait(None)
        while self._statuses:
            if not (waiter := self._statuses.popitem()[1]).done():
                waiter.set_result(None)


def _options(runtime: str, settings: SandboxSettings) -> str:
    confinement = {
        "memory_bytes": settings.memory_limit_mb << 20,
        "landlock": settings.landlock,
        "namespaces": settings.namespaces,
    }
    return json.dumps(
        {
            "runtime": runtime,
            "path": [os.path.abspath(entry) for entry in sys.path],
            "unsafe": settings.unsafe_no_sandbox,
            "confinement": confinement,
        }
    )


def _loader_path() -> dict[str, str]:
    """Some builds of Python cannot start without this one variable."""
    return {name: value for name, value in os.environ.items() if name == "LD_LIBRARY_PATH"}
