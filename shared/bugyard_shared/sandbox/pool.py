"""Running jobs in confined children, a bounded number at a time."""

import asyncio
import logging
import marshal
import os
import signal
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any, Self

from bugyard_shared.errors import OverloadedError, SandboxUnavailableError
from bugyard_shared.sandbox.protocol import STARTED
from bugyard_shared.sandbox.run import Ending, Limits, Run, read_run
from bugyard_shared.sandbox.spawner import Child, Spawner
from bugyard_shared.settings import SandboxSettings

log = logging.getLogger(__name__)

# A job that outlasts nearly all others yields the CPU to them, so runaways slow only themselves.
_DEMOTE_AFTER_S, _DEMOTED_NICENESS = 0.05, 6
# What a child can die of by its own doing. Any other signal came from outside.
_OWN_SIGNALS = {
    *(signal.SIGSEGV, signal.SIGBUS, signal.SIGILL, signal.SIGFPE),
    *(signal.SIGABRT, signal.SIGTRAP, signal.SIGSYS, signal.SIGXFSZ),
}
_TRIES = 2


class Sandbox:
    """Runs the functions of a `runtime` module as jobs. Use it as an async context manager.

    A job is `def name(payload, emit) -> None`. The runtime is imported once, in the fork server,
    so it must import up front whatever is not in the standard library, and must not import
    anything that holds a reference or an expected value.
    """

    def __init__(self, runtime: str, settings: SandboxSettings | None = None) -> None:
        self.settings = settings or SandboxSettings.load()
        self.waiting = 0
        self._runtime = runtime
        self._workers = asyncio.Semaphore(self.settings.workers)
        self._starting = asyncio.Lock()
        self._spawner: Spawner | None = None

    async def __aenter__(self) -> Self:
        await self.ensure_running()
        return self

    async def __aexit__(self, *_: object) -> None:
        if self._spawner:
            self._spawner.stop()

    @property
    def layers(self) -> list[str]:
        """The names of the active layers of confinement."""
        return self._spawner.layers if self._spawner else []

    async def run(self, job: str, payload: Any, limits: Limits) -> Run:
        """Run one job in a fresh child. `payload` is anything that `marshal` takes.

        Raises OverloadedError or SandboxUnavailableError, and only when the fault is ours.
        """
        request = marshal.dumps((job, payload))
        async with self._worker():
            for _ in range(_TRIES - 1):
                try:
                    return await self._run_once(request, limits)
                except SandboxUnavailableError as error:
                    log.warning("Running a job again: %s", error)
            return await self._run_once(request, limits)

    @asynccontextmanager
    async def _worker(self) -> AsyncIterator[None]:
        if self._workers.locked():
            await self._queue()
        else:
            await self._workers.acquire()
        try:
            yield
        finally:
            self._workers.release()

    async def _queue(self) -> None:
        if self.waiting >= self.settings.queue_limit:
            raise OverloadedError("The sandbox's queue is full (BUGYARD_QUEUE_LIMIT). Retry soon.")
        self.waiting += 1
        try:
            await asyncio.wait_for(self._workers.acquire(), self.settings.queue_timeout_s)
        except TimeoutError:
            raise OverloadedError(
                "No sandbox worker came free in time (BUGYARD_QUEUE_TIMEOUT_S). Retry soon."
            ) from None
        finally:
            self.waiting -= 1

    async def ensure_running(self) -> Spawner:
        """Start the fork server, or start it again if it has died."""
        async with self._starting:
            if not (self._spawner and self._spawner.alive):
                self._spawner = await Spawner.start(self._runtime, self.settings)
            return self._spawner

    async def _run_once(self, request: bytes, limits: Limits) -> Run:
        spawner = await self.ensure_running()
        child = None
        try:
            async with asyncio.timeout(self.settings.wall_limit_s):
                child = await spawner.take()
                return await _supervise(spawner, child, request, limits)
        except TimeoutError:
            # A child cannot block, so it was starved or frozen, or else the fork server was.
            if child is None:
                spawner.stop()
            raise SandboxUnavailableError(
                "The sandbox got too little CPU to finish in time (BUGYARD_WALL_LIMIT_S)."
            ) from None


async def _supervise(spawner: Spawner, child: Child, request: bytes, limits: Limits) -> Run:
    try:
        cpu_seconds = await _run_until_exit(child, request, limits.cpu_seconds)
        size = min(os.fstat(child.output).st_size, limits.output_bytes + 1)
        output = os.pread(child.output, size, 0)
    except OSError as error:
        raise SandboxUnavailableError(f"A sandbox child was lost: {error}.") from error
    finally:
        status = spawner.retire(child)
    if not output.startswith(STARTED):
        raise SandboxUnavailableError("A sandbox child died before its job began.")
    run = read_run(output, cpu_seconds, limits)
    if run.ending is Ending.CRASHED and _was_killed(await status):
        raise SandboxUnavailableError("A sandbox child was killed from outside.")
    return run


def _was_killed(status: int | None) -> bool:
    return status is None or (os.WIFSIGNALED(status) and os.WTERMSIG(status) not in _OWN_SIGNALS)


async def _run_until_exit(child: Child, request: bytes, cpu_limit: float) -> float:
    """Send the job, wait until the child exits or has spent its CPU, and give the CPU it used."""
    loop = asyncio.get_running_loop()
    await loop.sock_sendall(child.socket, request)
    before = child.cpu_seconds()
    child.socket.shutdown(socket.SHUT_WR)
    exited = asyncio.Event()
    loop.add_reader(child.socket.fileno(), exited.set)
    try:
        used, demoted = 0.0, False
        while used < cpu_limit and not exited.is_set():
            if used >= _DEMOTE_AFTER_S and not demoted:
                demoted = _demote(child)
            # One thread cannot use CPU faster than the clock runs, so no look comes too late.
            pause = cpu_limit - used if demoted else min(cpu_limit - used, _DEMOTE_AFTER_S)
            with suppress(TimeoutError):
                async with asyncio.timeout(pause + 0.002):
                    await exited.wait()
            used = child.cpu_seconds() - before
        return used
    finally:
        loop.remove_reader(child.socket.fileno())


def _demote(child: Child) -> bool:
    with suppress(PermissionError):
        niceness = os.getpriority(os.PRIO_PROCESS, child.pid) + _DEMOTED_NICENESS
        os.setpriority(os.PRIO_PROCESS, child.pid, niceness)
    return True
