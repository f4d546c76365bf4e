"""The part of `bugyard audit` for `fix_ingest`."""

import asyncio
import json
from collections.abc import Iterable, Mapping, Sequence

from bugyard_logs.auditing.ingest.inspection import Inspection
from bugyard_logs.auditing.ingest.panel import FITTING, LAZY, REWRITES, Panel
from bugyard_logs.authoring.plan import plan_of
from bugyard_logs.domain import LogDomain
from bugyard_logs.workspace.material import Check, Visible
from bugyard_logs.workspace.problem import IngestProblem
from bugyard_shared.domain import Finding
from bugyard_shared.generated import Address
from bugyard_shared.seeding import short_digest, stable_hash

# These test the grader and the generator more than one problem, so problems take turns.
_LAZY_EACH, _REWRITES_EACH, _CONTESTED_EACH = 1, 1, 2
_DISTINCT_FROM_LEVEL = 3


class IngestAuditor:
    def __init__(self, domain: LogDomain) -> None:
        self._domain = domain
        self._first_to_need: dict[str, str] = {}
        """A problem's id, by the digest of its fix."""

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
        # It takes up to a second, during which other problems' jobs must still be seen to.
        findings = await asyncio.to_thread(_inspect, problem, await problem.hidden())
        return [*findings, *self.repeats(problem_id, problem.visible)]

    def repeats(self, problem_id: str, visible: Visible) -> list[Finding]:
        """Whether a problem that was seen before needs the same fix."""
        if Address.of(problem_id).level < _DISTINCT_FROM_LEVEL:
            return []
        first = self._first_to_need.setdefault(_fix_of(visible), problem_id)
        return [Finding(5, f"it needs the same fix as {first}")] * (first != problem_id)

    async def fingerprint(self, problem_id: str) -> str:
        problem = await self._domain.workspace(problem_id)
        return json.dumps([problem.start.base, await problem.hidden()], sort_keys=True)


def _inspect(problem: IngestProblem, hidden: Sequence[Check]) -> list[Finding]:
    plan = plan_of(problem.problem_id, problem.visible.draw)
    return list(Inspection(plan, problem.visible, hidden).findings(_CONTESTED_EACH))


def _fix_of(visible: Visible) -> str:
    """A digest of the lines that the reference adds, wherever they stand."""
    broken, right = (
        {line for text in files.values() for line in text.splitlines()}
        for files in (visible.sources, visible.reference)
    )
    return short_digest(*sorted(right - broken))


def _turn(names: Iterable[str], count: int, problem_id: str) -> list[str]:
    return sorted(names, key=lambda name: stable_hash(problem_id, name))[:count]
