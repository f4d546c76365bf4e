"""A changed package's grade."""

from collections.abc import Sequence

from bugyard_logs.workspace.material import Check, Visible
from bugyard_logs.workspace.running import Result, ingest_each
from bugyard_shared.contract import Grade, Verdict
from bugyard_shared.sandbox.pool import Sandbox
from bugyard_shared.text import count_of
from bugyard_shared.workspace.files import Workspace
from bugyard_shared.workspace.problem import workspace_grade


async def grade(
    sandbox: Sandbox, visible: Visible, hidden: Sequence[Check], workspace: Workspace
) -> Grade:
    """The visible logs fail at the start, so they matter only once all hidden ones pass."""
    results = await ingest_each(sandbox, visible, workspace, [check.logs for check in hidden])
    if results.failure:
        return _told(workspace_grade(results.failure), f"Not solved: {results.failure}.")
    passed = [got.table == check.table for got, check in zip(results.each, hidden, strict=True)]
    verdict = await _on_visible(sandbox, visible, workspace) if all(passed) else _why(results.each)
    faultless, *own, _ = passed
    graded = workspace_grade(verdict, sum(own) / len(own), regressed=not faultless)
    if graded.solved:
        return _told(graded, "Solved: the counters are right on the visible and the hidden logs.")
    broke = " A log that was right at the start is now wrong." * (not faultless)
    return _told(graded, f"Not solved: {sum(own)} of {count_of(len(own), 'fault')} mended.{broke}")


async def _on_visible(sandbox: Sandbox, visible: Visible, workspace: Workspace) -> Verdict:
    results = await ingest_each(sandbox, visible, workspace, [visible.logs])
    if results.failure:
        return results.failure
    return Verdict.OK if results.each[0].table == visible.table else _why(results.each)


def _why(results: Sequence[Result]) -> Verdict:
    if any(result.is_syntax for result in results):
        return Verdict.SYNTAX_ERROR
    return Verdict.RUNTIME_ERROR if any(result.error for result in results) else Verdict.WRONG


def _told(graded: Grade, feedback: str) -> Grade:
    return graded.model_copy(update={"feedback": feedback})
