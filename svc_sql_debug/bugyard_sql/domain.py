"""The SQL domain: built-in and imported problems behind the shared contract."""

from collections.abc import Sequence
from functools import lru_cache

from bugyard_shared.caching import Cache
from bugyard_shared.contract import MAX_CALLS, Description, Grade, ProblemInfo, TaskInfo, task_of
from bugyard_shared.domain import DomainSpec
from bugyard_shared.errors import BadInputError
from bugyard_shared.packs import Pack
from bugyard_shared.sandbox.pool import Sandbox
from bugyard_shared.workspace.prompts import describe
from bugyard_shared.workspace.turns import grade_patch
from bugyard_sql import prompts
from bugyard_sql.bank.catalogue import Bank
from bugyard_sql.bank.packs import PackBank
from bugyard_sql.bank.problem import Classification, Problem, Repair
from bugyard_sql.bank.solutions import solution
from bugyard_sql.fields import SqlFields
from bugyard_sql.grading.judging import Key, make_key
from bugyard_sql.grading.probes import probe
from bugyard_sql.grading.scoring import grade_label, grade_query, grade_review
from bugyard_sql.runtime.connection import check_build
from bugyard_sql.tasks import BUILT_IN, pack_task, pipeline_task
from bugyard_sql.workspace.incidents import Incidents
from bugyard_sql.workspace.problem import PipelineProblem

_PROBLEMS_KEPT = 1024
_VALUES_KEPT = 250_000
"""Expected values held at once, which bounds the memory of the cached keys."""


class SqlDomain:
    def __init__(self, sandbox: Sandbox, packs: Sequence[Pack]) -> None:
        check_build()
        self.sandbox = sandbox
        self._bank = Bank()
        self._packs = {pack.name: PackBank(pack) for pack in packs if pack.kind == "sql"}
        self._incidents = Incidents(sandbox, [pack for pack in packs if pack.kind == "pipeline"])
        self.problem = lru_cache(maxsize=_PROBLEMS_KEPT)(self._problem)
        self._keys = Cache[str, Key](_VALUES_KEPT, weigh=lambda key: key.size)

    def tasks(self) -> Sequence[TaskInfo]:
        imported = [pack_task(bank.pack) for bank in self._packs.values()]
        imported += [pipeline_task(bank.pack) for bank in self._incidents.packs.values()]
        return [*BUILT_IN, *imported]

    def problems(self) -> Sequence[ProblemInfo]:
        imported = [info for bank in self._packs.values() for info in bank.infos]
        return [*self._bank.infos, *imported, *self._incidents.infos()]

    async def workspace(self, problem_id: str) -> PipelineProblem:
        return PipelineProblem(await self._incidents.get(problem_id), self.sandbox)

    async def describe(self, problem_id: str, *, hints: bool) -> Description:
        if self._incidents.has(problem_id):
            return describe(await self.workspace(problem_id), MAX_CALLS)
        return prompts.describe(problem_id, self.problem(problem_id), hints=hints)

    async def grade(self, problem_id: str, content: str, *, explain: bool) -> Grade:
        if self._incidents.has(problem_id):
            return await grade_patch(await self.workspace(problem_id), content)
        problem = self.problem(problem_id)
        if isinstance(problem, Classification):
            return await grade_label(problem, content)
        formula = grade_review if problem.is_review else grade_query
        return await formula(await self.key(problem_id, problem), content, explain=explain)

    async def probe(self, problem_id: str, content: str, *, current: str | None) -> str:
        if self._incidents.has(problem_id):
            raise BadInputError(f"{problem_id} is a workspace. Call its `run` tool instead.")
        return await probe(self.problem(problem_id), content, self.sandbox)

    async def solution(self, problem_id: str) -> str:
        if self._incidents.has(problem_id):
            pipeline = await self.workspace(problem_id)
            return pipeline.patch_to(pipeline.incident.right)
        return solution(self.problem(problem_id))

    def _problem(self, problem_id: str) -> Problem:
        return self._packs.get(task_of(problem_id), self._bank).problem(problem_id)

    async def key(self, problem_id: str, problem: Repair) -> Key:
        """The problem's expected results, which are worked out at its first grade."""
        return await self._keys.get(problem_id, lambda: make_key(problem, self.sandbox))


SPEC = DomainSpec(
    name="sql",
    runtime="bugyard_sql.runtime.jobs",
    fields=SqlFields,
    open=SqlDomain,
    pack_kinds=("pipeline",),
    probe="It runs one SELECT on a sample database with the problem's schema, which is never "
    "scored, and shows the plan and the first 30 rows.",
)
