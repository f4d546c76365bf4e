"""Getting problems from the generator, and keeping the latest."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeVar

from bugyard_logs.runtime.layout import Table
from bugyard_shared.caching import Cache
from bugyard_shared.errors import SandboxUnavailableError
from bugyard_shared.sandbox.pool import Sandbox
from bugyard_shared.sandbox.run import Limits

log = logging.getLogger(__name__)
T = TypeVar("T")

_GENERATOR = "bugyard_logs.authoring.jobs"
_GENERATING = Limits(cpu_seconds=25, output_bytes=11 << 20)
# A problem weighs a few MB at most, so they are counted and not weighed.
_KEPT_PROBLEMS = 40


@dataclass(frozen=True)
class Visible:
    statement: str
    package: str
    counters: Sequence[str]
    sources: dict[str, str]
    logs: dict[str, str]
    trusted: str
    reference: dict[str, str]
    """The package with every fault mended. No tool shows it."""
    draw: Any
    """The generator's note of its faults, so that it need not find them again. Nor is it shown."""

    @cached_property
    def table(self) -> Table:
        rows = (line.split(",") for line in self.trusted.splitlines()[1:])
        return [[day, account, *map(int, numbers)] for day, account, *numbers in rows]


class Check(NamedTuple):
    logs: dict[str, str]
    table: Table


def _checks(written: list[Any]) -> list[Check]:
    return [Check(*check) for check in written]


class Shelf(Generic[T]):
    """What one of the generator's jobs writes. Requests that come together share one job."""

    def __init__(self, sandbox: Sandbox, job: str, read: Callable[[Any], T]) -> None:
        self._sandbox, self._job, self._read = sandbox.beside(_GENERATOR), job, read
        self._kept = Cache[str, T](_KEPT_PROBLEMS)
        self._pending: dict[str, asyncio.Task[T]] = {}

    async def get(self, problem_id: str, payload: object) -> T:
        """Raises UnavailableError if it cannot be generated."""
        if (kept := self._kept.find(problem_id)) is not None:
            return kept
        if problem_id not in self._pending:
            task = asyncio.create_task(self._generate(problem_id, payload))
            self._pending[problem_id] = task
            # Its error counts as seen even if all who waited for it have gone.
            task.add_done_callback(lambda done: done.cancelled() or done.exception())
        return await asyncio.shield(self._pending[problem_id])

    async def _generate(self, problem_id: str, payload: object) -> T:
        try:
            run = await self._sandbox.read(self._job, payload, _GENERATING)
        finally:
            del self._pending[problem_id]
        if run.failure:
            log.error("Generating %s ended with %s. %s", problem_id, run.ending, run.error)
            raise SandboxUnavailableError(f"The generator failed on {problem_id} ({run.ending}).")
        return self._kept.keep(problem_id, self._read(run.records[0]))


class Material:
    def __init__(self, sandbox: Sandbox) -> None:
        self._visible = Shelf(sandbox, "write_visible", lambda written: Visible(**written))
        self._hidden = Shelf(sandbox, "write_hidden", _checks)

    async def visible(self, problem_id: str) -> Visible:
        return await self._visible.get(problem_id, problem_id)

    async def hidden(self, problem_id: str, visible: Visible) -> Sequence[Check]:
        """The check without faults, then one for each fault, then one with all of them."""
        return await self._hidden.get(problem_id, [problem_id, visible.draw])
