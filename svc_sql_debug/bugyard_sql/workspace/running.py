"""Running a pipeline's models in the sandbox."""

import logging
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Self

from bugyard_shared.contract import Verdict
from bugyard_shared.errors import SandboxUnavailableError
from bugyard_shared.sandbox.pool import Sandbox
from bugyard_shared.sandbox.run import Ending, Limits, Run
from bugyard_sql.bank.pipelines.incident import Figures, Files, as_figures

log = logging.getLogger(__name__)

OWN_STEPS = 20_000_000
"""What a right pipeline may take on one database."""
_AMPLE, _LEAST_STEPS, _MOST_STEPS = 50, 20_000_000, 200_000_000
CPU_SECONDS = 15
_LIMITS = Limits(cpu_seconds=CPU_SECONDS, output_bytes=15 << 20)


class Failure(NamedTuple):
    verdict: Verdict
    message: str = ""
    place: str = ""

    @classmethod
    def of(cls, record: Mapping[str, Any]) -> Self:
        return cls(Verdict(record["failure"]), record["message"], record["place"])


class Built(NamedTuple):
    figures: list[Figures]
    """For each database, up to the one on which it failed."""
    columns: Mapping[str, Sequence[str]]
    steps: int
    failure: Failure | None


def allowance(right_steps: int) -> int:
    """The steps that a submission gets on each database."""
    return min(max(_AMPLE * right_steps, _LEAST_STEPS), _MOST_STEPS)


async def run_job(sandbox: Sandbox, job: str, payload: dict[str, Any]) -> Run:
    run = await sandbox.run(job, payload, _LIMITS)
    if run.ending is Ending.RAISED:
        log.error("The SQL runtime failed: %s", run.error)
        raise SandboxUnavailableError("The SQL runtime failed.")
    return run


async def run_models(
    sandbox: Sandbox,
    models: Files,
    queries: Mapping[str, str],
    databases: Sequence[bytes],
    steps: int,
    *,
    reverse: bool = False,
) -> Built:
    """Run the models on each database, in the order of their paths, and then the queries."""
    payload = {"files": dict(sorted(models.items())), "queries": dict(queries), "steps": steps}
    payload |= {"databases": list(databases), "reverse": reverse}
    run = await run_job(sandbox, "run_pipeline", payload)
    if run.failure:
        # How many records beat the limit is a race, which must not decide a grade.
        return Built([], {}, 0, Failure(run.failure))
    done = [record for record in run.records if "failure" not in record]
    return Built(
        figures=[as_figures(record["tables"]) for record in done],
        columns=done[0]["columns"] if done else {},
        steps=max((record["steps"] for record in done), default=0),
        failure=Failure.of(run.records[-1]) if len(done) < len(run.records) else None,
    )
