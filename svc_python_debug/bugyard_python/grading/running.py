"""Running a submission on cases, and reading what the child claims without trusting it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from bugyard_python.bank.cases import Case, expected_bytes
from bugyard_python.bank.problem import Problem
from bugyard_python.runtime.values import Outcome, raised
from bugyard_shared.contract import Verdict
from bugyard_shared.reading import Reading, read_python
from bugyard_shared.sandbox.pool import Sandbox
from bugyard_shared.sandbox.protocol import MAX_OUTPUT_BYTES
from bugyard_shared.sandbox.run import Limits, Run

_SPARE_OUTPUT_BYTES = 256 << 10
_SHOWN_CPU_SECONDS = 0.4
_TOGETHER_CPU_SECONDS = 0.05
"""For the shown and the hidden cases in one child. An answer that needs more gets one for each."""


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
    _shown: ShownRun | None = field(default=None, init=False)

    async def read(self) -> Reading:
        if self._reading is None:
            name, shown = self.problem.function_name, self.problem.code
            self._reading = await read_python(
                self.sandbox, "read_answer", self.candidates, name, shown
            )
        return self._reading

    async def scored(self) -> HiddenRun:
        """Run the hidden cases. A quick answer's child first runs the shown ones, for feedback.

        It does so whether or not feedback is wanted, so that every route gives one reward.
        """
        problem, (failure, found) = self.problem, await self.read()
        watch = problem.keeps_arguments
        if not failure and found["loads_twice"]:
            run = await self.sandbox.run_after(
                ("run_shown", self._payload(found, problem.shown, watch)),
                ("run_hidden", self._payload(found, problem.hidden, watch)),
                self._limits(problem.hidden, _TOGETHER_CPU_SECONDS),
            )
            if run.prologue is not None:
                self._shown = self._shown_run(run.prologue, None)
            if not run.failure:
                return _hidden_run(run, len(problem.hidden), found)
        return await self.hidden(problem.hidden, problem.cpu_seconds, watch=watch)

    async def hidden(
        self, cases: Sequence[Case], cpu_seconds: float, *, watch: bool = False
    ) -> HiddenRun:
        """With `watch`, a call that changes its arguments has that as its outcome."""
        failure, found = await self.read()
        if failure:
            return HiddenRun(
                failure,
                answer=found.get("answer", found.get("source")),
                syntax_error=found.get("error", ""),
            )
        run = await self._run("run_hidden", cases, cpu_seconds, watch)
        return _hidden_run(run, len(cases), found)

    async def shown(self) -> ShownRun:
        """The shown cases' results, from a child that had not seen a hidden one."""
        if self._shown or (await self.read()).failure:
            return self._shown or ShownRun()
        cases, watch = self.problem.shown, self.problem.keeps_arguments
        run = await self._run("run_shown", cases, _SHOWN_CPU_SECONDS, watch)
        return self._shown_run(run.records, run.failure)

    async def timed(self, case: Case, cpu_seconds: float) -> Run:
        """Run a reference, whose own timings can be believed."""
        return await self._run("time_reference", [case], cpu_seconds)

    def _shown_run(self, records: list[Any], failure: Verdict | None) -> ShownRun:
        load_error, *claims = records or [None]
        if not records and failure:
            return ShownRun(load_error=f"it ended with the verdict '{failure}'")
        if isinstance(load_error, str):
            return ShownRun(load_error=load_error)
        pairs = [claim for claim in claims if isinstance(claim, list) and len(claim) == 2]
        results = [(outcome, error if isinstance(error, str) else None) for outcome, error in pairs]
        return ShownRun(failure, results=results[: len(self.problem.shown)])

    async def _run(
        self, job: str, cases: Sequence[Case], cpu_seconds: float, watch: bool = False
    ) -> Run:
        payload = self._payload((await self.read()).found, cases, watch)
        return await self.sandbox.run(job, payload, self._limits(cases, cpu_seconds))

    def _payload(self, found: dict[str, Any], cases: Sequence[Case], watch: bool) -> dict[str, Any]:
        return {
            "code": found["code"],
            "source": found["source"],
            "name": self.problem.function_name,
            "cases": [case.packed for case in cases],
            "watch": watch,
        }

    def _limits(self, cases: Sequence[Case], cpu_seconds: float) -> Limits:
        problem = self.problem
        expected = problem.hidden_bytes if cases is problem.hidden else expected_bytes(cases)
        return Limits(cpu_seconds, min(_SPARE_OUTPUT_BYTES + 2 * expected, MAX_OUTPUT_BYTES - 1))


def _hidden_run(run: Run, cases: int, found: dict[str, Any]) -> HiddenRun:
    failure = run.failure or _fault_in(run.records, cases)
    outcomes = () if failure else run.records[0]
    return HiddenRun(failure, run.cpu_seconds, outcomes, found["answer"], flaws=found["flaws"])


def _fault_in(claims: list[Any], cases: int) -> Verdict | None:
    if len(claims) == 1 and raised(claims[0]):
        return Verdict.RUNTIME_ERROR
    is_whole = len(claims) == 1 and isinstance(claims[0], list) and len(claims[0]) == cases
    return None if is_whole else Verdict.BAD_OUTPUT
