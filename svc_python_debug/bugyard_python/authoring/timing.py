"""Whether a program's large input tells slow answers from efficient ones, with room to spare.

It reads a clock, so no record holds what it finds.
"""

import asyncio
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from bugyard_python.bank.large_inputs import large_case
from bugyard_python.bank.problem import Problem, SpeedTest
from bugyard_python.bank.sources import Source
from bugyard_python.bank.timed_answers import timed_answers
from bugyard_python.domain import SPEC
from bugyard_python.grading.running import Runner
from bugyard_python.grading.speed import SpeedGate
from bugyard_shared.contract import Verdict
from bugyard_shared.sandbox.pool import Sandbox

LEAST_MISS, MOST_SHARE = 3, 0.5
"""As multiples of the limit: what a slow answer must need, and what an efficient one may."""
_SLOW_VERSION = "slow_version"
_TRIES, _ORDINARY_CASES = 3, 60


@dataclass(frozen=True)
class Trial:
    """One right answer, and what the speed test must make of it."""

    name: str
    code: str

    @property
    def is_slow(self) -> bool:
        return self.name.startswith(("quadratic", _SLOW_VERSION))

    async def fault(self, problem: Problem, sandbox: Sandbox, gate: SpeedGate) -> str | None:
        """Load moves the limit as well as the answer, so each later try measures both anew."""
        runner = Runner(sandbox, problem, [self.code])
        run = await runner.hidden(problem.hidden, problem.cpu_seconds)
        if run.failure or not all(map(problem.accepts, run.outcomes, problem.hidden)):
            return f"the answer '{self.name}' is wrong on ordinary cases"
        for each in [gate, *(SpeedGate() for _ in range(_TRIES - 1))]:
            if not (fault := await self._timing_fault(runner, each)):
                return None
        return f"on the large input, the answer '{self.name}' {fault}"

    async def _timing_fault(self, runner: Runner, gate: SpeedGate) -> str | None:
        timing = await gate.time(runner, LEAST_MISS)
        if self.is_slow and timing.failure is Verdict.TIMEOUT:
            return None
        if timing.failure:
            return f"gets '{timing.failure}'"
        took = f"takes {timing.share:.2f} times the limit"
        if self.is_slow:
            return f"{took}, and must need {LEAST_MISS}"
        most = 1 if self.name.startswith("tolerated") else MOST_SHARE
        return f"{took}, and may take {most}" if timing.share > most else None


def trials_of(source: Source) -> list[Trial]:
    """A timed program's two versions, and its timed answers."""
    versions = {"reference": source.listing(), _SLOW_VERSION: source.slow_listing() or ""}
    return [Trial(name, code) for name, code in (versions | timed_answers(source.name)).items()]


def missing_answers(source: Source) -> Iterator[str]:
    for kind in ("quadratic", "efficient"):
        if not timed_answers(source.name, kind):
            yield f"bank/timed_answers/{source.name}.py has no {kind} answer"


def timing_weaknesses(source: Source) -> Iterator[str]:
    """Run all of a program's trials in a sandbox of their own."""
    if source.program.slow:
        yield from missing_answers(source)
        yield from filter(None, asyncio.run(_faults(source)))


async def _faults(source: Source) -> list[str | None]:
    problem = Problem(
        function_name=source.name,
        description=source.specification,
        code=source.listing(),
        solution=source.listing(),
        category=None,
        hidden=[source.case(draw) for draw in range(_ORDINARY_CASES)],
        passed=0,
        shown=[],
        symptoms=[],
        any_order=source.program.any_order,
        speed=SpeedTest("", partial(large_case, source)),
    )
    gate = SpeedGate()
    async with Sandbox(SPEC.runtime) as sandbox:
        return [await trial.fault(problem, sandbox, gate) for trial in trials_of(source)]
