"""Running a workspace's package on logs."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from pydantic import BaseModel, TypeAdapter, ValidationError

from bugyard_logs.runtime.layout import Table
from bugyard_logs.workspace.material import Visible
from bugyard_shared.contract import Verdict
from bugyard_shared.sandbox.pool import Sandbox
from bugyard_shared.sandbox.protocol import ROOT
from bugyard_shared.sandbox.run import Limits
from bugyard_shared.workspace.files import Workspace
from bugyard_shared.workspace.python_tools import stop_note

RUNTIME = "bugyard_logs.runtime.ingest_jobs"
INGESTING = Limits(cpu_seconds=8, output_bytes=4 << 20)


class Result(BaseModel):
    """A child's claim about one set of logs."""

    table: Table | None = None
    error: str = ""
    is_syntax: bool = False
    printed: str = ""


class Results(NamedTuple):
    each: Sequence[Result]
    failure: Verdict | None = None
    """Why the job as a whole gave none."""
    note: str = ""


_RESULTS = TypeAdapter(list[Result])


def tree_of(workspace: Workspace, data: Mapping[str, str]) -> dict[str, Any]:
    """The files that can be changed, with `data` in place of the workspace's own."""
    paths = (path for path in workspace.paths() if not workspace.why_read_only(path))
    files = {path: workspace.read(path) for path in paths} | dict(data)
    mounted = {f"{ROOT}/{path}": text for path, text in files.items()}
    return {"files": mounted, "code": {}, "path": [ROOT]}


async def ingest_each(
    sandbox: Sandbox, visible: Visible, workspace: Workspace, logs: Sequence[Mapping[str, str]]
) -> Results:
    """The child never has the trusted counters, so `test` and the grader agree."""
    trees = [tree_of(workspace, files) for files in logs]
    payload = {"trees": trees, "package": visible.package, "counters": visible.counters}
    run = await sandbox.beside(RUNTIME).run("ingest_each", payload, INGESTING)
    if run.failure:
        return Results((), run.failure, stop_note(run, INGESTING))
    try:
        if len(each := _RESULTS.validate_python(run.records)) == len(logs):
            return Results(each)
    except ValidationError:
        pass
    return Results((), Verdict.BAD_OUTPUT, "[Stopped: the process garbled its output.]")
