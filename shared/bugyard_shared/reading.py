"""Having the sandbox find and compile the Python in a reply, before any of it runs."""

import logging
from typing import Any, NamedTuple

from bugyard_shared.contract import Verdict
from bugyard_shared.errors import SandboxUnavailableError
from bugyard_shared.sandbox.pool import Sandbox
from bugyard_shared.sandbox.run import Ending, Limits

log = logging.getLogger(__name__)

_LIMITS = Limits(cpu_seconds=0.5, output_bytes=11 << 20)


class Reading(NamedTuple):
    failure: Verdict | None
    """Why there is nothing to run."""
    found: dict[str, Any]
    """The job's record, which can be trusted. It has `code` to run, or an `error`, or is empty."""


async def read_python(sandbox: Sandbox, job: str, payload: dict[str, Any]) -> Reading:
    """Run a job that emits one such record. Raises UnavailableError when the fault is ours."""
    run = await sandbox.read(job, payload, _LIMITS)
    if run.ending is Ending.RAISED and "RecursionError" not in run.error:
        log.error("Reading a submission failed: %s", run.error)
        raise SandboxUnavailableError("The grader failed while reading a submission.")
    if run.failure:
        return Reading(Verdict.SYNTAX_ERROR if run.ending is Ending.RAISED else run.failure, {})
    [found] = run.records
    if "code" in found:
        return Reading(None, found)
    return Reading(Verdict.SYNTAX_ERROR if found else Verdict.NO_ANSWER, found)
