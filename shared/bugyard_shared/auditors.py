"""One auditor for a domain whose tasks each need their own."""

from collections.abc import Mapping, Sequence

from bugyard_shared.contract import task_of
from bugyard_shared.domain import Auditor, Finding


class ByTask:
    def __init__(self, default: Auditor, others: Mapping[str, Auditor]) -> None:
        self._default, self._others = default, others

    def _of(self, problem_or_task: str) -> Auditor:
        return self._others.get(task_of(problem_or_task), self._default)

    async def non_answers(self, problem_id: str) -> Mapping[str, str]:
        return await self._of(problem_id).non_answers(problem_id)

    async def rewrites(self, problem_id: str) -> Mapping[str, str]:
        return await self._of(problem_id).rewrites(problem_id)

    async def inspect(self, problem_id: str) -> Sequence[Finding]:
        return await self._of(problem_id).inspect(problem_id)

    async def fingerprint(self, problem_id: str) -> str:
        return await self._of(problem_id).fingerprint(problem_id)

    def chance(self, task_id: str) -> float | None:
        return self._of(task_id).chance(task_id)
