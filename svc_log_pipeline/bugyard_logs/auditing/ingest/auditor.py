"""The part of `bugyard audit` for `fix_ingest`."""

import asyncio
import json
from collections.abc import Iterable, Mapping, Sequence

from bugyard_logs.auditing.ingest.inspection import Inspection
from bugyard_logs.auditing.ingest.panel import FITTING, LAZY, REWRITES, Panel
from bugyard_logs.authoring.plan import plan_of
from bugyard_logs.domain import LogDomain
from bugyard_logs.workspace.material import Check
from bugyard_logs.workspace.problem import IngestProblem
from bugyard_shared.domain import Finding
from bugyard_shared.seeding import stable_hash

# These test the grader and the generator more than one problem, so problems take turns.
_LAZY_EACH, _REWRITES_EACH, _CONTESTED_EACH = 1, 1, 2


class IngestAuditor:
    def __init__(self, domain: LogDomain) -> None:
        self._domain = domain

    async def non_answers(self, problem_id: str) -> Mapping[str, str]:
        names = [*FITTING, *_turn(LAZY, _LAZY_EACH, problem_id)]
        return await self._patches(problem_id, {**FITTING, **LAZY}, names)

    async def rewrites(self, problem_id: str) -> Mapping[str, str]:
        names = _turn(REWRITES, _REWRITES_EACH, problem_id)
        return await self._patches(problem_id, REWRITES, names)

    async def _patches(self, problem_id: str, panel: Panel, names: list[str]) -> dict[str, str]:
        problem = await self._domain.workspace(problem_id)
        return {name: problem.patch(panel[name](problem.visible)) for name in names}

    async def inspect(self, problem_id: str) -> Sequence[Finding]:
        problem = await self._domain.workspace(problem_id)
        # It takes seconds, during which other problems' jobs must still be seen to.
        return await asyncio.to_thread(_inspect, problem, await problem.hidden())

    async def fingerprint(self, problem_id: str) -> str:
        problem = await self._domain.workspace(problem_id)
        return json.dumps([problem.start.base, await problem.hidden()], sort_keys=True)


def _inspect(problem: IngestProblem, hidden: Sequence[Check]) -> list[Finding]:
    inspection = Inspection(plan_of(problem.problem_id), problem.visible, hidden)
    return list(inspection.findings(_CONTESTED_EACH))


def _turn(names: Iterable[str], count: int, problem_id: str) -> list[str]:
    return sorted(names, key=lambda name: stable_hash(problem_id, name))[:count]
