"""Running a submission on cases, and reading what the child claims without trusting it."""

import json
import logging
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from bugyard_python.cases import Case
from bugyard_python.problem import Problem
from bugyard_python.values import Outcome, raised
from bugyard_shared.contract import Verdict
from bugyard_shared.errors import UnavailableError
from bugyard_shared.sandbox.pool import Sandbox
from bugyard_shared.sandbox.protocol import MAX_OUTPUT_BYTES
from bugyard_shared.sandbox.run import Ending, Limits, Run

log = logging.getLogger(__name__)

_SPARE_OUTPUT_BYTES = 256 << 10
_SHOWN_CPU_SECONDS = 0.4


@dataclass(frozen=True)
class HiddenRun:
    """A run on hidden cases. Only `answer`, `syntax_error` and `flaws` may be quoted."""

    failure: Verdict | None
    """Why there are no outcomes."""
    cpu_seconds: float = 0.0
    outcomes: Sequence[Outcome] = ()
    answer: str | None = None
    syntax_error: str = ""
    flaws: dict[str, str] | None = None


@dataclass(frozen=True)
class ShownRun:
    failure: Verdict | None = None
    load_error: str = ""
    results: list[tuple[Outcome, str | None]] = field(default_factory=list)
    """The outcome and error of each case, as far as the run got."""


@dataclass(frozen=True)
class Runner:
    """Runs one reply against one problem."""

    sandbox: Sandbox
    problem: Problem
    candidates: Sequence[str]

    async def hidden(
        self, cases: Sequence[Case], cpu_seconds: float, *, echo: bool = False
    ) -> HiddenRun:
        run = await self._run("run_hidden", cases, cpu_seconds, echo)
        if not run.records:
            return HiddenRun(_failure_while_parsing(run), run.cpu_seconds)
        found, claims = run.records[0], run.records[1:]
        if "flaws" not in found:
            failure = Verdict.SYNTAX_ERROR if found else Verdict.NO_ANSWER
            return HiddenRun(failure, run.cpu_seconds, **found)
        failure_of_run = run.failure or _fault_in(claims, len(cases))
        outcomes = () if failure_of_run else claims[0]
        return HiddenRun(failure_of_run, run.cpu_seconds, outcomes, **found)

    async def shown(self) -> ShownRun:
        """Run the shown cases, in a child that never holds a hidden one."""
        run = await self._run("run_shown", self.problem.shown, _SHOWN_CPU_SECONDS, echo=False)
        load_error, *claims = run.records[1:] or [None]
        if len(run.records) < 2 and run.failure:
            return ShownRun(load_error=f"it ended with the verdict '{run.failure}'")
        if isinstance(load_error, str):
            return ShownRun(load_error=load_error)
        pairs = [claim for claim in claims if isinstance(claim, list) and len(claim) == 2]
        results = [(outcome, error if isinstance(error, str) else None) for outcome, error in pairs]
        return ShownRun(run.failure, results=results[: len(self.problem.shown)])

    async def timed(self, case: Case, cpu_seconds: float) -> Run:
        """Run a reference, whose own timings can be believed."""
        return await self._run("time_reference", [case], cpu_seconds, echo=False)

    async def _run(self, job: str, cases: Sequence[Case], cpu_seconds: float, echo: bool) -> Run:
        payload = {
            "candidates": list(self.candidates),
            "name": self.problem.function_name,
            "shown": self.problem.code,
            "cases": [case.packed for case in cases],
            "echo": echo,
        }
        room = _SPARE_OUTPUT_BYTES + 2 * len(json.dumps([case.expected for case in cases]))
        room += len(json.dumps(self.candidates[-1])) if echo else 0
        return await self.sandbox.run(
            job, payload, Limits(cpu_seconds, min(room, MAX_OUTPUT_BYTES - 1))
        )


def _failure_while_parsing(run: Run) -> Verdict:
    """None of the submission has run, so it was too large or too deep to read."""
    if run.ending is Ending.RAISED and "RecursionError" not in run.error:
        log.error("Reading a submission failed: %s", run.error)
        raise UnavailableError("The grader failed while reading a submission.")
    return Verdict.SYNTAX_ERROR if run.ending is Ending.RAISED else run.failure or Verdict.NO_ANSWER


def _fault_in(claims: list[Any], cases: int) -> Verdict | None:
    if len(claims) == 1 and (error := raised(claims[0])):
        return Verdict.SYNTAX_ERROR if error == "SyntaxError" else Verdict.RUNTIME_ERROR
    is_whole = len(claims) == 1 and isinstance(claims[0], list) and len(claims[0]) == cases
    return None if is_whole else Verdict.BAD_OUTPUT
