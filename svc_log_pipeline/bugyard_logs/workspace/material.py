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
# Each weighs as the largest does, about 7 MB, so memory levels off as soon at every level.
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

    async def get(self, problem_id: str) -> T:
        """Raises UnavailableError if it cannot be generated."""
        if (kept := self._kept.find(problem_id)) is not None:
            return kept
        if problem_id not in self._pending:
            task = self._pending[problem_id] = asyncio.create_task(self._generate(problem_id))
            # Its error counts as seen even if all who waited for it have gone.
            task.add_done_callback(lambda done: done.cancelled() or done.exception())
        return await asyncio.shield(self._pending[problem_id])

    async def _generate(self, problem_id: str) -> T:
        try:
            run = await self._sandbox.read(self._job, problem_id, _GENERATING)
        finally:
            del self._pending[problem_id]
        if run.failure:
            log.error("Generating %s ended with %s. %s", problem_id, run.ending, run.error)
            raise SandboxUnavailableError(f"The generator failed on {problem_id} ({run.ending}).")
        return self._kept.keep(problem_id, self._read(run.records[0]))


class Material:
    def __init__(self, sandbox: Sandbox) -> None:
        self.visible = Shelf(sandbox, "write_visible", lambda written: Visible(**written))
        self.hidden = Shelf(sandbox, "write_hidden", _checks)
        """The check without faults, then one for each fault, then one with all of them."""
