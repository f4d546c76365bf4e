"""One problem in a project, as the shared workspace machinery plays it."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from bugyard_python.bank.project import ProblemRecord
from bugyard_python.workspace.bench import Bench
from bugyard_python.workspace.grading import grade_edits
from bugyard_python.workspace.statement import statement_of
from bugyard_python.workspace.tools import TOOLS, Session
from bugyard_shared.contract import Grade
from bugyard_shared.workspace.calls import Arguments
from bugyard_shared.workspace.diffs import unified_diff
from bugyard_shared.workspace.files import Workspace
from bugyard_shared.workspace.problem import Tools


class ProjectProblem:
    tools: Tools = TOOLS

    def __init__(self, bench: Bench, record: ProblemRecord) -> None:
        self.bench, self.record = bench, record
        self.broken = bench.code.with_splices(bench.bugs[bug].splices for bug in record.bugs)
        self._cut = bench.code.without_tests(bench.suite, record.hidden)
        self.start = Workspace(
            {**bench.code.files, **self._cut, **self.broken}, bench.why_read_only
        )

    @cached_property
    def statement(self) -> str:
        return statement_of(self.bench, self.record)

    @property
    def fields(self) -> Mapping[str, Any]:
        return {}

    @property
    def solution(self) -> str:
        right = self.bench.code.files
        return "".join(unified_diff(p, self.broken[p], right[p]) for p in sorted(self.broken))

    async def use(self, call: Arguments, workspace: Workspace) -> str:
        edits = self._cut | self.broken | workspace.changed()
        build = await self.bench.builder.build(edits, "test")
        visible = self.bench.suite.everything & ~self.record.hidden
        return await Session(self.bench, build, visible).use(call)

    async def grade(self, workspace: Workspace) -> Grade:
        edits = self.broken | workspace.changed()
        return await grade_edits(self.bench, self.record, edits)
