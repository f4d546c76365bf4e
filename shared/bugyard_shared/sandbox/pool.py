"""Running jobs in confined children, a bounded number at a time."""

import asyncio
import logging
import marshal
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any, Self

from bugyard_shared.errors import OverloadedError, SandboxUnavailableError
from bugyard_shared.patience import waited_s
from bugyard_shared.sandbox.job import ChildLostError, Job, carry_out
from bugyard_shared.sandbox.run import Limits, Run
from bugyard_shared.sandbox.spawner import Spawner
from bugyard_shared.settings import SandboxSettings

log = logging.getLogger(__name__)


class Sandbox:
    """Runs the functions of a `runtime` module as jobs. Use it as an async context manager.

    A job is `def name(payload, emit) -> None`. The runtime is imported once, in the fork server,
    so it must import up front whatever is not in the standard library, and must not import
    anything that holds a reference or an expected value. If it has `rehearse(emit)`, a child
    may call that before its job arrives, so it must leave no trace. If it has `settle_in()`, the
    fork server calls that once, when it has no more files to read.
    """

    def __init__(self, runtime: str, settings: SandboxSettings | None = None) -> None:
        self.settings = settings or SandboxSettings.load()
        self.waiting = 0
        self._running = 0
        self._runtime = runtime
        self._workers = asyncio.Semaphore(self.settings.workers)
        self._starting = asyncio.Lock()
        self._spawner: Spawner | None = None
        self._others: dict[str, Sandbox] = {}

    async def __aenter__(self) -> Self:
        await self.ensure_running()
        return self

    async def __aexit__(self, *_: object) -> None:
        if self._spawner:
            self._spawner.stop()
        for other in self._others.values():
            await other.__aexit__()

    def beside(self, runtime: str) -> "Sandbox":
        """A sandbox for another runtime. It starts at its first job, and stops with this one.

        It has its own fork server and queue, so its imports and its long jobs cost these nothing.
        """
        if runtime not in self._others:
            self._others[runtime] = Sandbox(runtime, self.settings)
        return self._others[runtime]

    @property
    def is_idle(self) -> bool:
        """Whether no job is running, so that work which may prove needless delays nobody."""
        return self._running == 0

    @property
    def queue_depth(self) -> int:
        """Jobs that wait for a worker, here or in a sandbox beside this one."""
        return self.waiting + sum(other.waiting for other in self._others.values())

    @property
    def layers(self) -> list[str]:
        """The names of the active layers of confinement."""
        return self._spawner.layers if self._spawner else []

    async def run(self, job: str, payload: Any, limits: Limits) -> Run:
        """Run one job in a fresh child. `payload` is anything that `marshal` takes.

        Raises OverloadedError or SandboxUnavailableError, and only when the fault is ours.
        """
        return await self._run(Job(marshal.dumps((job, payload)), limits, keep_child=False))

    async def run_after(
        self, prologue: tuple[str, Any], job: tuple[str, Any], limits: Limits
    ) -> Run:
        """Run two jobs in one child, within `limits` together. Each is a name and a payload.

        Whatever the child does, `Run.prologue` holds nothing that it learned from the second.
        """
        return await self._run(Job(marshal.dumps(job), limits, False, marshal.dumps(prologue)))

    async def read(self, job: str, payload: Any, limits: Limits) -> Run:
        """Like `run`, for a job that only parses a submission and runs none of it.

        Its child is as confined and as killable, but serves many such jobs. Parsing is about
        three times cheaper there than in a fresh child, which must copy every page it writes to.
        """
        return await self._run(Job(marshal.dumps((job, payload)), limits, keep_child=True))

    async def _run(self, job: Job) -> Run:
        async with self._worker():
            try:
                return await self._run_once(job)
            except SandboxUnavailableError as error:
                log.warning("Running a job again: %s", error)
            return await self._run_once(job)

    @asynccontextmanager
    async def _worker(self) -> AsyncIterator[None]:
        if self._workers.locked():
            await self._queue()
        else:
            await self._workers.acquire()
        self._running += 1
        try:
            yield
        finally:
            self._running -= 1
            self._workers.release()

    async def _queue(self) -> None:
        if self.waiting >= self.settings.queue_limit:
            raise OverloadedError("The sandbox's queue is full (BUGYARD_QUEUE_LIMIT). Retry soon.")
        self.waiting += 1
        before, started = waited_s.get(), time.monotonic()
        try:
            async with asyncio.timeout(self.settings.queue_timeout_s - (before or 0)):
                await self._workers.acquire()
            if before is not None:
                waited_s.set(before + time.monotonic() - started)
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

    async def _run_once(self, job: Job) -> Run:
        spawner = await self.ensure_running()
        child = None
        try:
            async with asyncio.timeout(self.settings.wall_limit_s):
                reuse = job.keep_child and spawner.kept
                child = spawner.kept.pop() if reuse else await spawner.take()
                return await carry_out(job, child, spawner)
        except ChildLostError:
            # Whatever killed it may have killed the waiting children too.
            spawner.discard_idle()
            raise
        except TimeoutError:
            # A child cannot block, so it was starved or frozen, or else the fork server was.
            if child is None:
                spawner.stop()
            raise SandboxUnavailableError(
                "The sandbox got too little CPU to finish in time (BUGYARD_WALL_LIMIT_S)."
            ) from None
