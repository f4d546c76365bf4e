"""Grading a project: its tests, visible and hidden, and the control that vouches for them."""

import asyncio
from dataclasses import dataclass

from bugyard_python.bank.masks import members
from bugyard_python.bank.project import ProblemRecord
from bugyard_python.workspace.bench import Bench
from bugyard_python.workspace.building import Build, Edits
from bugyard_python.workspace.running import Results, limits_of, run_control, run_tests
from bugyard_shared.contract import Grade, Verdict
from bugyard_shared.text import clip, count_of
from bugyard_shared.workspace.problem import workspace_grade

_NAMED_FAILURES = 5
_STOPPED = {
    Verdict.TIMEOUT: "the tests ran out of time",
    Verdict.MEMORY_LIMIT: "the tests ran out of memory",
    Verdict.OUTPUT_LIMIT: "the tests wrote too much",
    Verdict.RUNTIME_ERROR: "the process ended before the tests did",
    Verdict.FORBIDDEN: "the code passes tests that were altered so that they must fail",
}


@dataclass(frozen=True)
class Hearing:
    failing: int
    stopped: Verdict | None
    """Why no test's result can be credited."""


async def grade_edits(
    bench: Bench, problem: ProblemRecord, edits: Edits, *, select: bool = True
) -> Grade:
    """With `select`, a test that passed at the start runs only if the edits can affect it.

    They can if it reaches a function that now differs from the right one, mended or not.
    """
    build, suite = await bench.builder.build(edits, "graded"), bench.suite
    affected = suite.reaching(build.changed)
    tests = problem.failing | affected if select else suite.everything
    heard = await _hear(bench, problem, build, tests)
    # In company that the importer never tried, a test may fail for want of another.
    is_costly = heard.stopped is Verdict.FORBIDDEN or heard.failing & ~problem.failing
    is_doubtful = heard.failing & ~affected or (is_costly and _mended(problem, heard.failing))
    if is_doubtful and heard.stopped in (None, Verdict.FORBIDDEN) and tests != suite.everything:
        heard = await _hear(bench, problem, build, suite.everything)
    if heard.failing or heard.stopped:
        await bench.check_soundness()
    grade = _grade(problem, heard, build)
    grade.feedback = _feedback(bench, problem, heard, build)
    return grade


async def _hear(bench: Bench, problem: ProblemRecord, build: Build, tests: int) -> Hearing:
    sandbox, suite = bench.sandbox, bench.suite

    def start_control() -> asyncio.Task[Results]:
        return asyncio.create_task(run_control(sandbox, build, suite, tests, problem.controls))

    early = start_control() if sandbox.is_idle else None
    try:
        results = await run_tests(sandbox, build, suite, tests, limits_of(suite))
        if results.failure or not _mended(problem, results.failing):
            return Hearing(results.failing, results.failure)
        control = await (early or start_control())
    finally:
        if early:
            early.cancel()
            await asyncio.gather(early, return_exceptions=True)
    is_vouched = all(_vouches(control, test, results) for test in problem.controls)
    return Hearing(results.failing, control.failure or (None if is_vouched else Verdict.FORBIDDEN))


def _vouches(control: Results, test: int, results: Results) -> bool:
    """An altered test must fail, and if it passed unaltered, then because it was altered."""
    record = control.records.get(test, {})
    return record.get("status") != "passed" and bool(
        results.failing >> test & 1 or (record.get("status") == "failed" and record.get("fired"))
    )


def _mended(problem: ProblemRecord, failing: int) -> int:
    return sum(not checks & failing for checks in problem.checks)


def _grade(problem: ProblemRecord, heard: Hearing, build: Build) -> Grade:
    if heard.stopped:
        return workspace_grade(heard.stopped)
    unsolved = Verdict.SYNTAX_ERROR if build.errors else Verdict.WRONG
    return workspace_grade(
        unsolved if heard.failing else Verdict.OK,
        _mended(problem, heard.failing) / len(problem.checks),
        regressed=bool(heard.failing & ~problem.failing),
    )


def _feedback(bench: Bench, problem: ProblemRecord, heard: Hearing, build: Build) -> str:
    if heard.stopped:
        return f"Not solved: {_STOPPED[heard.stopped]}."
    if not heard.failing:
        return "Solved: every test passes, visible and hidden."
    visible, hidden = members(heard.failing & ~problem.hidden), heard.failing & problem.hidden
    lines = [
        f"Not solved: {count_of(len(visible), 'visible test')} and "
        f"{count_of(hidden.bit_count(), 'hidden test')} fail. "
        f"Bugs mended: {_mended(problem, heard.failing)} of {len(problem.checks)}.",
        *["Tests that passed at the start now fail."] * bool(heard.failing & ~problem.failing),
        *(f"{path} does not compile: {error}" for path, error in build.errors.items()),
        *(f"FAILED {clip(bench.suite.tests[test], 200)}" for test in visible[:_NAMED_FAILURES]),
    ]
    return "\n".join(lines)
