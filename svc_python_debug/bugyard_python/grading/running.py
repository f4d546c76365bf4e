"""Running a submission on cases, and reading what the child claims without trusting it."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from bugyard_python.bank.cases import Case
from bugyard_python.bank.problem import Problem
from bugyard_python.runtime.values import Outcome, raised
from bugyard_shared.contract import Verdict
from bugyard_shared.reading import Reading, read_python
from bugyard_shared.sandbox.pool import Sandbox
from bugyard_shared.sandbox.protocol import MAX_OUTPUT_BYTES
from bugyard_shared.sandbox.run import Limits, Run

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


@dataclass
class Runner:
    """Runs one reply against one problem."""

    sandbox: Sandbox
    problem: Problem
    candidates: Sequence[str]
    _reading: Reading | None = field(default=None, init=False)

    async def hidden(
        self, cases: Sequence[Case], cpu_seconds: float, *, watch: bool = False
    ) -> HiddenRun:
        """With `watch`, a call that changes its arguments has that as its outcome."""
        failure, found = await self._read()
        if failure:
            return HiddenRun(
                failure,
                answer=found.get("answer", found.get("source")),
                syntax_error=found.get("error", ""),
            )
        run = await self._run("run_hidden", cases, cpu_seconds, watch)
        failure = run.failure or _fault_in(run.records, len(cases))
        outcomes = () if failure else run.records[0]
        return HiddenRun(failure, run.cpu_seconds, outcomes, found["answer"], flaws=found["flaws"])

    async def shown(self) -> ShownRun:
        """Run the shown cases, in a child that never holds a hidden one."""
        if (await self._read()).failure:
            return ShownRun()
        cases, watch = self.problem.shown, self.problem.keeps_arguments
        run = await self._run("run_shown", cases, _SHOWN_CPU_SECONDS, watch)
        load_error, *claims = run.records or [None]
        if not run.records and run.failure:
            return ShownRun(load_error=f"it ended with the verdict '{run.failure}'")
        if isinstance(load_error, str):
            return ShownRun(load_error=load_error)
        pairs = [claim for claim in claims if isinstance(claim, list) and len(claim) == 2]
        results = [(outcome, error if isinstance(error, str) else None) for outcome, error in pairs]
        return ShownRun(run.failure, results=results[: len(self.problem.shown)])

    async def timed(self, case: Case, cpu_seconds: float) -> Run:
        """Run a reference, whose own timings can be believed."""
        return await self._run("time_reference", [case], cpu_seconds)

    async def _read(self) -> Reading:
        if self._reading is None:
            name, shown = self.problem.function_name, self.problem.code
            self._reading = await read_python(
                self.sandbox, "read_answer", self.candidates, name, shown
            )
        return self._reading

    async def _run(
        self, job: str, cases: Sequence[Case], cpu_seconds: float, watch: bool = False
    ) -> Run:
        found = (await self._read()).found
        payload = {
            "code": found["code"],
            "source": found["source"],
            "name": self.problem.function_name,
            "cases": [case.packed for case in cases],
            "watch": watch,
        }
        room = _SPARE_OUTPUT_BYTES + 2 * len(json.dumps([case.expected for case in cases]))
        limits = Limits(cpu_seconds, min(room, MAX_OUTPUT_BYTES - 1))
        return await self.sandbox.run(job, payload, limits)


def _fault_in(claims: list[Any], cases: int) -> Verdict | None:
    if len(claims) == 1 and raised(claims[0]):
        return Verdict.RUNTIME_ERROR
    is_whole = len(claims) == 1 and isinstance(claims[0], list) and len(claims[0]) == cases
    return None if is_whole else Verdict.BAD_OUTPUT
