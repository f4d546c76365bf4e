"""What a job may use, and what came of it."""

import json
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from bugyard_shared.contract import Verdict
from bugyard_shared.sandbox.protocol import FINISHED, OUT_OF_MEMORY, PROLOGUE_BYTES, RAISED, STARTED

MAX_RECORDS = 50_000


@dataclass(frozen=True)
class Limits:
    cpu_seconds: float = 1.0
    output_bytes: int = 1 << 20
    """Under `protocol.MAX_OUTPUT_BYTES`; for `Sandbox.read`, under three quarters of it."""


class Ending(StrEnum):
    FINISHED = "finished"
    TIMEOUT = "timeout"
    MEMORY_LIMIT = "memory_limit"
    OUTPUT_LIMIT = "output_limit"
    CRASHED = "crashed"
    """The process exited early, died of a signal of its own making, or garbled its output."""
    RAISED = "raised"
    """The job let an exception out. Unless it had run submitted Python, the fault is ours."""


_LAST_LINES = {FINISHED: Ending.FINISHED, OUT_OF_MEMORY: Ending.MEMORY_LIMIT}
_VERDICTS = {
    Ending.TIMEOUT: Verdict.TIMEOUT,
    Ending.MEMORY_LIMIT: Verdict.MEMORY_LIMIT,
    Ending.OUTPUT_LIMIT: Verdict.OUTPUT_LIMIT,
    Ending.CRASHED: Verdict.RUNTIME_ERROR,
    Ending.RAISED: Verdict.RUNTIME_ERROR,
}


@dataclass(frozen=True)
class Run:
    """A job's result. Once submitted Python has run, later records are only its claims."""

    ending: Ending
    records: list[Any]
    """All that was emitted, in order, even when the job did not finish."""
    cpu_seconds: float
    """Measured from outside the child."""
    error: str = ""
    """The traceback behind `Ending.RAISED`. It holds server paths, so it is for logs only."""
    prologue: list[Any] | None = None
    """The records of a prologue that finished. They were made before the job could be read."""

    @property
    def failure(self) -> Verdict | None:
        """The verdict that this ending calls for, or None if the job finished."""
        return _VERDICTS.get(self.ending)


def read_run(output: bytes, cpu_seconds: float, limits: Limits) -> Run:
    """Interpret a child's output. At most one byte past the limit needs to be given."""
    *lines, last = output[len(STARTED) : limits.output_bytes].split(b"\n")
    records = _decode(lines[:MAX_RECORDS])
    if cpu_seconds >= limits.cpu_seconds:
        ending = Ending.TIMEOUT
    elif len(output) > limits.output_bytes or len(lines) > MAX_RECORDS:
        ending = Ending.OUTPUT_LIMIT
    elif len(records) < len(lines):
        ending = Ending.CRASHED
    elif last.startswith(RAISED):
        return Run(Ending.RAISED, records, cpu_seconds, last[len(RAISED) :].decode("latin-1"))
    else:
        ending = _LAST_LINES.get(last, Ending.CRASHED)
    return Run(ending, records, cpu_seconds)


def read_after_prologue(output: bytes, job_bytes: int, cpu_seconds: float, limits: Limits) -> Run:
    """Interpret output that has a prologue's records, the job itself, and then its records."""
    sealed = output[:PROLOGUE_BYTES].rstrip(b"\0")
    first = read_run(sealed, 0.0, limits)
    if first.ending is not Ending.FINISHED:
        return Run(read_run(sealed, cpu_seconds, limits).ending, [], cpu_seconds)
    run = read_run(output[PROLOGUE_BYTES + job_bytes :], cpu_seconds, limits)
    return Run(run.ending, run.records, cpu_seconds, run.error, first.records)


def _decode(lines: list[bytes]) -> list[Any]:
    """The values of the lines before the first that is not JSON."""
    records = []
    with suppress(ValueError, RecursionError):
        for line in lines:
            records.append(json.loads(line))
    return records
