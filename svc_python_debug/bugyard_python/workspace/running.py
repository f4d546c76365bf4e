"""Running some of a suite's tests in one child, and reading what it says of them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from bugyard_python.bank.masks import mask_of, members
from bugyard_python.bank.project import Suite
from bugyard_python.workspace.building import Build
from bugyard_shared.contract import Verdict
from bugyard_shared.sandbox.pool import Sandbox
from bugyard_shared.sandbox.run import Limits, Run

Record = dict[str, Any]
_OUTPUT_BYTES = 4 << 20
_DEFAULTS = {"altered": {}, "explain": 0, "seed": 0, "fatal": ()}
_UNSET = dict.fromkeys(["timed", "sources", "last", "halt"])


async def run_named(
    sandbox: Sandbox, build: Build, tests: Sequence[str], limits: Limits, **options: Any
) -> Run:
    """The options are those of the job `run_tests`."""
    payload = {"tree": build.tree, "tests": list(tests), **_DEFAULTS, **_UNSET, **options}
    return await sandbox.run("run_tests", payload, limits)


@dataclass(frozen=True)
class Results:
    """The records are claims, made in the process of the code under test."""

    run: Run
    asked: int
    records: Mapping[int, Record]

    @property
    def failing(self) -> int:
        """The tests that were not heard to pass."""
        passed = (test for test, record in self.records.items() if record["status"] == "passed")
        return self.asked & ~mask_of(passed)

    @property
    def failure(self) -> Verdict | None:
        """Why the run did not reach its end."""
        is_whole = len(self.records) == len(self.run.records) == self.asked.bit_count()
        return self.run.failure or (None if is_whole else Verdict.RUNTIME_ERROR)


def limits_of(suite: Suite, scale: float = 1.0) -> Limits:
    return Limits(suite.cpu_seconds * scale, _OUTPUT_BYTES)


async def run_tests(
    sandbox: Sandbox, build: Build, suite: Suite, tests: int, limits: Limits, **options: Any
) -> Results:
    names = [suite.tests[test] for test in members(tests)]
    return _results(await run_named(sandbox, build, names, limits, **options), tests)


async def run_control(
    sandbox: Sandbox, build: Build, suite: Suite, tests: int, controls: Mapping[int, int]
) -> Results:
    """The same tests in the same order, with some altered, up to the last of those."""
    order = members(tests)
    altered = {order.index(test): checks for test, checks in controls.items()}
    names, limits = [suite.tests[test] for test in order], limits_of(suite, 1.25)
    run = await run_named(sandbox, build, names, limits, altered=altered, last=max(altered))
    return _results(run, mask_of(order[: max(altered) + 1]))


def _results(run: Run, asked: int) -> Results:
    told = zip(members(asked), run.records, strict=False)
    records = {test: said for test, said in told if isinstance(said, dict) and "status" in said}
    return Results(run, asked, records)
