"""The CPU gate of `optimize_and_fix`: a large input, timed from outside the child."""

import asyncio
import json
from dataclasses import dataclass, replace

from bugyard_python.bank.cases import Case
from bugyard_python.bank.timed_answers import timed_answers
from bugyard_python.grading.running import Runner
from bugyard_shared.contract import Verdict
from bugyard_shared.errors import UnavailableError

ALLOWED_SLOWDOWN = 10
_TRIES = 3
_CLEARLY_OVER = 1.7
"""Load does not inflate CPU time by more than this, so a run that gets here is not tried again."""
_OVERHEAD_ROOM = 2
"""Load also inflates the cost of reading the input and writing the result."""
_BUDGET_SECONDS = 0.9
_REFERENCE_CPU_SECONDS = 2.0


@dataclass(frozen=True)
class Calibration:
    """Kept packed, since the service holds one for every program."""

    packed: bytes
    expected_json: str
    limit_seconds: float


@dataclass(frozen=True)
class Timing:
    failure: Verdict | None
    """Why there is no right result."""
    share: float
    """The CPU time that the run took, as a multiple of the limit."""


class SpeedGate:
    """Times each program's reference or pacer once on this host, and submissions against it."""

    def __init__(self) -> None:
        self._calibrations: dict[str, Calibration] = {}
        self._calibrating = asyncio.Lock()

    async def judge(self, runner: Runner) -> Verdict:
        cutoff = _CLEARLY_OVER * (await self.calibration(runner)).limit_seconds
        for _ in range(min(_TRIES, max(1, int(_BUDGET_SECONDS / cutoff)))):
            timing = await self.time(runner, _CLEARLY_OVER)
            if timing.failure or timing.share <= 1:
                return timing.failure or Verdict.OK
        return Verdict.TIMEOUT

    async def time(self, runner: Runner, most: float) -> Timing:
        """Run the large input once, for up to `most` times the limit."""
        calibration = await self.calibration(runner)
        case = Case(calibration.packed, json.loads(calibration.expected_json))
        run = await runner.hidden([case], most * calibration.limit_seconds)
        is_wrong = not run.failure and not runner.problem.accepts(run.outcomes[0], case)
        share = run.cpu_seconds / calibration.limit_seconds
        return Timing(Verdict.WRONG if is_wrong else run.failure, share)

    async def calibration(self, runner: Runner) -> Calibration:
        name = runner.problem.function_name
        if name not in self._calibrations:
            async with self._calibrating:
                if name not in self._calibrations:
                    self._calibrations[name] = await _calibrate(runner)
        return self._calibrations[name]


async def _calibrate(runner: Runner) -> Calibration:
    problem = runner.problem
    assert problem.speed is not None
    case = await asyncio.to_thread(problem.speed.make_case)
    pacers = timed_answers(problem.function_name, "pacer").values()
    reference = replace(runner, candidates=[next(iter(pacers), problem.solution)])
    runs = [await reference.timed(case, _REFERENCE_CPU_SECONDS) for _ in range(_TRIES)]
    if any(run.failure for run in runs):
        raise UnavailableError(f"The reference of {problem.function_name} could not be timed.")
    call = min(run.records[-1][0] for run in runs)
    yardstick = min(run.records[-1][1] for run in runs)
    overhead = min(run.cpu_seconds - sum(run.records[-1]) for run in runs)
    # The yardstick is a floor that follows the host's speed. Without it, a reference that works
    # mostly in C would fail answers that have the right complexity in plain Python.
    limit = _OVERHEAD_ROOM * overhead + ALLOWED_SLOWDOWN * max(call, yardstick)
    return Calibration(case.packed, json.dumps(case.expected, separators=(",", ":")), limit)
