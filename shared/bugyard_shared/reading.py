"""Having the sandbox find and compile the Python in a reply, before any of it runs."""

import asyncio
import logging
from collections.abc import Sequence
from typing import Any, NamedTuple

from bugyard_shared.contract import Verdict
from bugyard_shared.errors import SandboxUnavailableError
from bugyard_shared.revisions import may_be_diff, revised
from bugyard_shared.sandbox.pool import Sandbox
from bugyard_shared.sandbox.run import Ending, Limits

log = logging.getLogger(__name__)

# Several times what the longest reply takes, since `choosing.MAX_TOKENS` bounds the work.
_LIMITS = Limits(cpu_seconds=6.0, output_bytes=11 << 20)


class Reading(NamedTuple):
    failure: Verdict | None
    """Why there is nothing to run."""
    found: dict[str, Any]
    """It can be trusted. It is empty, or has a `source` with its `code` to run or its `error`."""

    @property
    def key(self) -> object:
        """Equal for equal answers. The `code` follows from the rest, and its bytes can vary."""
        return self.failure, [item for item in self.found.items() if item[0] != "code"]


async def read_python(
    sandbox: Sandbox, job: str, texts: Sequence[str], name: str, shown: str
) -> Reading:
    """Find `name` in `wrappings.answers`, with a job that calls `programs.emit_program`.

    Raises UnavailableError when the fault is ours, as it is if the search runs out of time.
    """
    if not texts:
        return Reading(Verdict.NO_ANSWER, {})
    patched = await asyncio.to_thread(revised, shown, texts) if may_be_diff(texts[-1]) else None
    payload = {"texts": list(texts), "name": name, "shown": shown, "revised": patched}
    run = await sandbox.read(job, payload, _LIMITS)
    is_bug = run.ending is Ending.RAISED and "RecursionError" not in run.error
    # After the first record, the time went into compiling the answer itself.
    if is_bug or (run.ending is Ending.TIMEOUT and len(run.records) != 1):
        log.error("Reading a submission failed: %s", run.error or run.ending)
        raise SandboxUnavailableError("The grader failed while reading a submission.")
    if run.failure:
        return Reading(Verdict.SYNTAX_ERROR if run.ending is Ending.RAISED else run.failure, {})
    found = {key: value for record in run.records for key, value in record.items()}
    if "code" in found:
        return Reading(None, found)
    return Reading(Verdict.SYNTAX_ERROR if found else Verdict.NO_ANSWER, found)
