"""One `fix_ingest` problem, with its tools."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from bugyard_logs.runtime.layout import LOGS, TRUSTED
from bugyard_logs.workspace import comparing, grading
from bugyard_logs.workspace.material import Check, Material, Visible
from bugyard_logs.workspace.running import INGESTING, RUNTIME, ingest_each, tree_of
from bugyard_logs.workspace.task import TOOLS, Debug, Test
from bugyard_shared.contract import Grade
from bugyard_shared.errors import suggest
from bugyard_shared.interpreter import RUNS_ON
from bugyard_shared.sandbox.pool import Sandbox
from bugyard_shared.text import clip
from bugyard_shared.workspace.calls import Arguments
from bugyard_shared.workspace.diffs import unified_diff
from bugyard_shared.workspace.files import MistakeError, Workspace
from bugyard_shared.workspace.problem import Tools
from bugyard_shared.workspace.python_tools import Run, scrubbed, transcript

_DATA_FOLDERS = (LOGS, TRUSTED.partition("/")[0])


def _why_read_only(path: str) -> str | None:
    return "it is data" if path.partition("/")[0] in _DATA_FOLDERS else None


@dataclass(frozen=True)
class IngestProblem:
    problem_id: str
    visible: Visible
    material: Material
    sandbox: Sandbox

    @property
    def statement(self) -> str:
        seconds = INGESTING.cpu_seconds
        limit = f"A call may take {seconds:g} s of CPU, and so may all hidden logs together."
        return f"{self.visible.statement.rstrip()}\n\n{RUNS_ON} {limit}"

    @property
    def fields(self) -> Mapping[str, Any]:
        return {}

    @property
    def tools(self) -> Tools:
        return TOOLS

    @cached_property
    def start(self) -> Workspace:
        return Workspace(self.visible.sources | self._data, _why_read_only)

    @property
    def _data(self) -> dict[str, str]:
        return self.visible.logs | {TRUSTED: self.visible.trusted}

    def patch(self, files: Mapping[str, str | None]) -> str:
        """The unified diff that gives these files these texts."""
        sources = self.visible.sources
        return "".join(unified_diff(path, sources.get(path), files[path]) for path in sorted(files))

    async def hidden(self) -> Sequence[Check]:
        return await self.material.hidden(self.problem_id, self.visible)

    async def grade(self, workspace: Workspace) -> Grade:
        return await grading.grade(self.sandbox, self.visible, await self.hidden(), workspace)

    async def use(self, call: Arguments, workspace: Workspace) -> str:
        if isinstance(call, Test):
            return await self._test(call.target.strip(), workspace)
        if isinstance(call, Debug):
            return await self._run(self._code_of(call.target), call.commands, workspace)
        assert isinstance(call, Run)
        return await self._run(call.code, None, workspace)

    async def _test(self, target: str, workspace: Workspace) -> str:
        visible = self.visible
        if target and target not in (known := comparing.targets(visible)):
            raise MistakeError(
                f"'{clip(target, 60)}' is no counter, day or account of {TRUSTED}."
                f"{suggest(target, known)} Leave the target out to test all."
            )
        results = await ingest_each(self.sandbox, visible, workspace, [visible.logs])
        if results.failure:
            return results.note
        [result] = results.each
        if result.table is None:
            said = f"Failed with an error:\n{result.error}"
        else:
            said = comparing.report(visible, result.table, target)
        return scrubbed(said + (result.printed and f"\n\nIt printed:\n{result.printed}"))

    def _code_of(self, target: str) -> str:
        if (check := target.strip()) not in comparing.targets(self.visible):
            return target
        return (
            f"from {self.visible.package} import ingest\n"
            f"rows = ingest({LOGS!r})\n"
            f"print([row for row in rows.items() if {check!r} in (*row[0], *row[1])][:10])"
        )

    async def _run(self, code: str, commands: list[str] | None, workspace: Workspace) -> str:
        payload = {"tree": tree_of(workspace, self._data), "code": code, "commands": commands}
        run = await self.sandbox.beside(RUNTIME).run("run_snippet", payload, INGESTING)
        return transcript(run, INGESTING)
