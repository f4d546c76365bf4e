"""A pipeline problem as a workspace: its statement, its two tools and its grade."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from bugyard_shared.contract import Grade, Verdict
from bugyard_shared.sandbox.pool import Sandbox
from bugyard_shared.text import abridge, count_of
from bugyard_shared.workspace.calls import Arguments
from bugyard_shared.workspace.diffs import unified_diff
from bugyard_shared.workspace.files import Workspace
from bugyard_shared.workspace.problem import Tools, workspace_grade
from bugyard_sql.bank.pipelines.incident import (
    DATA,
    MODELS,
    SCHEMA,
    TRUSTED,
    VISIBLE,
    Files,
    Incident,
    is_model,
)
from bugyard_sql.grading.figures import failed_checks, reading
from bugyard_sql.runtime.connection import SQLITE_VERSION
from bugyard_sql.tasks import PIPELINE_TOOLS, Run, Test
from bugyard_sql.workspace import reports
from bugyard_sql.workspace.running import CPU_SECONDS, Built, allowance, run_job, run_models

_CODE_STEPS, _OUTPUTS_CHARS = 200_000_000, 4000


@dataclass(frozen=True)
class PipelineProblem:
    incident: Incident
    sandbox: Sandbox

    @property
    def statement(self) -> str:
        outputs = "\n".join(
            f"- `{output.name}` ({', '.join(output.columns)}). In `run`, its trusted figures are "
            f"the table `{output.trusted}`."
            for output in self.incident.outputs
        )
        return (
            f"# Fix the pipeline\n\n{self.incident.statement}\n\n"
            f"The `.sql` files in `{MODELS}` run in the order of their paths, on a fresh copy of "
            f"the database, in SQLite {SQLITE_VERSION}. You may change them and add others. They "
            f"must leave these tables or views, with rows in any order:\n\n"
            f"{abridge(outputs, _OUTPUTS_CHARS)}\n\n"
            f"`{SCHEMA}` describes the database. `{DATA}` has its tables and `{TRUSTED}` the "
            "trusted figures, as CSV in which NULL is empty. Your pipeline is also checked on "
            "hidden databases with the same schema and other rows. It cannot read trusted figures, "
            "there or here.\n\n"
            f"The pipeline may take {allowance(self.incident.steps):,} steps of SQLite's virtual "
            f"machine on each database. The SQL of one `run` may take {_CODE_STEPS:,} more. A call "
            f"or a grade also stops after {CPU_SECONDS} s of CPU."
        )

    @property
    def fields(self) -> Mapping[str, Any]:
        return {}

    @property
    def start(self) -> Workspace:
        return Workspace(self.incident.files, _why_read_only)

    @property
    def tools(self) -> Tools:
        return PIPELINE_TOOLS

    def patch_to(self, models: Files) -> str:
        """The unified diff that leaves exactly these models."""
        before = models_of(self.start)
        paths = sorted({*before, *models})
        return "".join(unified_diff(path, before.get(path), models.get(path)) for path in paths)

    async def use(self, call: Arguments, workspace: Workspace) -> str:
        if isinstance(call, Run):
            return await self._run(call.code, models_of(workspace))
        assert isinstance(call, Test)
        built = await self.build(models_of(workspace), self.incident.databases[:1])
        if built.failure:
            return reports.on_failure(built.failure, models_of(workspace))
        wanted, found = self.incident.expected[VISIBLE], built.figures[VISIBLE]
        return reports.on_figures(self.incident.outputs, wanted, found, call.target.strip())

    async def _run(self, code: str, models: Files) -> str:
        incident = self.incident
        figures = incident.expected[VISIBLE]
        payload = {
            "files": dict(models),
            "database": incident.databases[VISIBLE],
            "steps": allowance(incident.steps),
            "trusted": {o.trusted: (list(o.columns), figures[o.name]) for o in incident.outputs},
            "code": code,
            "code_steps": _CODE_STEPS,
        }
        return reports.on_run(await run_job(self.sandbox, "query_pipeline", payload), code, models)

    async def build(self, models: Files, databases: Sequence[bytes]) -> Built:
        queries, steps = reading(self.incident.outputs), allowance(self.incident.steps)
        return await run_models(self.sandbox, models, queries, databases, steps)

    async def grade(self, workspace: Workspace) -> Grade:
        incident, models = self.incident, models_of(workspace)
        built = await self.build(models, incident.databases)
        failed = failed_checks(incident.outputs, incident.expected, built.figures)
        mended = sum(failed.isdisjoint(fault.checks) for fault in incident.faults)
        verdict = (
            built.failure.verdict if built.failure else Verdict.WRONG if failed else Verdict.OK
        )
        regressed = not failed <= incident.failing
        grade = workspace_grade(verdict, mended / len(incident.faults), regressed=regressed)
        if grade.solved:
            grade.feedback = "Solved: the figures are right on every database."
        elif built.failure and not built.figures:
            grade.feedback = f"Not solved. {reports.on_failure(built.failure, models)}"
        else:
            is_visible = any(database == VISIBLE for database, _, _ in failed)
            grade.feedback = (
                f"Not solved: the trusted figures are {'missed' if is_visible else 'met'}. Hidden "
                f"checks show {mended} of {count_of(len(incident.faults), 'fault')} mended."
                + " The pipeline fails on a hidden database." * bool(built.failure)
                + " Figures that were right are now wrong." * regressed
            )
        return grade


def models_of(workspace: Workspace) -> Files:
    return {path: workspace.read(path) for path in workspace.paths() if is_model(path)}


def _why_read_only(path: str) -> str | None:
    if path == SCHEMA or f"{path}/".startswith((DATA, TRUSTED)):
        return f"it only shows the database or its figures. Change the files in {MODELS}"
    return None
