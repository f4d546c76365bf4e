"""Building pipeline problems when they are first asked for, and keeping the latest ones."""

import asyncio
import logging
from collections.abc import Sequence
from dataclasses import replace

from bugyard_shared.caching import Cache
from bugyard_shared.contract import SPLITS, ProblemInfo, task_of
from bugyard_shared.errors import UnavailableError
from bugyard_shared.generated import Address, list_generated
from bugyard_shared.packs import Pack
from bugyard_shared.sandbox.pool import Sandbox
from bugyard_shared.sandbox.run import Limits
from bugyard_sql.bank.pipelines.incident import TRUSTED, VISIBLE, Incident, csv_file
from bugyard_sql.bank.pipelines.packs import PipelinePack
from bugyard_sql.bank.pipelines.theme import themes
from bugyard_sql.grading.figures import reading
from bugyard_sql.tasks import PIPELINE
from bugyard_sql.workspace.running import OWN_STEPS, run_models

log = logging.getLogger(__name__)

GENERATOR = "bugyard_sql.authoring.pipelines.jobs"
_GENERATING = Limits(cpu_seconds=25, output_bytes=11 << 20)
_BYTES_KEPT, _LEAST_BYTES, _ROW_BYTES = 64 << 20, 1 << 20, 250


class Incidents:
    def __init__(self, sandbox: Sandbox, packs: Sequence[Pack]) -> None:
        self._sandbox = sandbox
        self.packs = {pack.name: PipelinePack(pack) for pack in packs}
        self._themes = {s: [t.name for t in themes().values() if t.split == s] for s in SPLITS}
        self._kept = Cache[str, Incident](_BYTES_KEPT, weigh=_weight)
        self._building: dict[str, asyncio.Task[Incident]] = {}

    def infos(self) -> list[ProblemInfo]:
        imported = [info for pack in self.packs.values() for info in pack.infos]
        return [*list_generated(PIPELINE, self._themes), *imported]

    def has(self, problem_id: str) -> bool:
        return task_of(problem_id) in (PIPELINE, *self.packs)

    async def get(self, problem_id: str) -> Incident:
        """Raises UnavailableError if it cannot be built."""
        if pack := self.packs.get(task_of(problem_id)):
            return pack.with_faults(await self._once(pack.pack.name), problem_id)
        return await self._once(problem_id)

    async def _once(self, key: str) -> Incident:
        """Requests that come during a build share it, even if the first one gives up."""
        if incident := self._kept.find(key):
            return incident
        if key not in self._building:
            self._building[key] = asyncio.create_task(self._build(key))
            self._building[key].add_done_callback(lambda task: task.cancelled() or task.exception())
        return await asyncio.shield(self._building[key])

    async def _build(self, key: str) -> Incident:
        try:
            pack = self.packs.get(key)
            return self._kept.keep(key, await (self._open(pack) if pack else self._generate(key)))
        finally:
            del self._building[key]

    async def _generate(self, problem_id: str) -> Incident:
        address = Address.of(problem_id)
        theme = address.theme(self._themes)
        payload = {"problem_id": problem_id, "theme": theme, "level": address.level}
        run = await self._sandbox.beside(GENERATOR).read("generate_incident", payload, _GENERATING)
        if run.failure:
            log.error("Generating %s ended in %s. %s", problem_id, run.ending, run.error)
            raise UnavailableError(f"{problem_id} could not be generated.")
        return Incident.from_record(run.records[0])

    async def _open(self, pack: PipelinePack) -> Incident:
        """The pack's pipeline without faults. Its figures come from this release's SQLite."""
        sound = await asyncio.to_thread(pack.read)
        queries = reading(sound.outputs)
        built = await run_models(self._sandbox, sound.right, queries, sound.databases, OWN_STEPS)
        if built.failure:
            raise UnavailableError(f"The pipeline of the pack '{pack.pack.name}' does not run.")
        files = dict(sound.files)
        for name, columns, _ in sound.outputs:
            files |= csv_file(TRUSTED, name, columns, built.figures[VISIBLE][name])
        return replace(sound, files=files, expected=built.figures, steps=built.steps)


def _weight(incident: Incident) -> int:
    """Small ones count as larger, so that their number is bounded too."""
    rows = sum(len(rows) for figures in incident.expected for rows in figures.values())
    size = sum(map(len, [*incident.files.values(), *incident.databases])) + _ROW_BYTES * rows
    return max(size, _LEAST_BYTES)
