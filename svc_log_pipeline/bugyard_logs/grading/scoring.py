"""Scoring a parser on a problem's hidden lines."""

from dataclasses import dataclass
from typing import Any

from bugyard_logs.bank.problem import Case, Problem
from bugyard_logs.grading.comparison import MISSING, passes
from bugyard_logs.runtime.outcomes import NOT_A_DICT, RAISED, UNSERIALISABLE
from bugyard_logs.tasks import ACCURACY, ROBUSTNESS, SYNTAX_PENALTY, TIMEOUT_PENALTY
from bugyard_shared.contract import Grade, Part, Verdict
from bugyard_shared.reading import Reading, read_python
from bugyard_shared.sandbox.pool import Sandbox
from bugyard_shared.sandbox.protocol import MAX_OUTPUT_BYTES
from bugyard_shared.sandbox.run import Ending, Limits, Run
from bugyard_shared.text import encodable
from bugyard_shared.wrappings import answers

CPU_SECONDS = 1.0


@dataclass(frozen=True)
class Attempt:
    """How a reply did on the hidden lines."""

    verdict: Verdict
    aborted: bool
    """The run ended before its last line."""
    found: dict[str, str]
    """The answer's `source`, with its compiled `code` or its syntax `error`; empty if none."""
    failures: list[tuple[Case, Any]]
    """Each hidden case that it got wrong, with the dict or outcome that it gave."""
    valid: int
    valid_right: int
    malformed: int
    malformed_right: int

    @property
    def accuracy(self) -> float:
        return self.valid_right / self.valid


async def attempt(problem: Problem, reply: str, sandbox: Sandbox) -> Attempt:
    """Run a reply's parser on the hidden lines. Raises UnavailableError if the fault is ours."""
    return await run_parser(problem, await read_parser(problem, answers(reply), sandbox), sandbox)


async def run_parser(problem: Problem, reading: Reading, sandbox: Sandbox) -> Attempt:
    failure, found = reading
    rows, aborted = [MISSING] * len(problem.hidden), False
    if not failure:
        payload = found | {"lines": problem.hidden_lines}
        run = await sandbox.run("run_hidden", payload, limits(problem.result_bytes))
        rows, failure, aborted = _rows(run, len(rows)), run.failure, run.failure is not None
    failures = [
        (case, row)
        for case, row in zip(problem.hidden, rows, strict=True)
        if not passes(case, row, imported=problem.imported)
    ]
    malformed = sum(case.malformed for case in problem.hidden)
    missed = sum(case.malformed for case, _ in failures)
    valid = len(rows) - malformed
    right = valid - (len(failures) - missed)
    verdict = failure or _verdict(failures)
    return Attempt(verdict, aborted, found, failures, valid, right, malformed, malformed - missed)


def score(problem: Problem, attempt: Attempt) -> Grade:
    improved = attempt.accuracy > problem.broken_accuracy
    grade = Grade.weighted(
        attempt.verdict,
        accuracy=Part(ACCURACY, attempt.accuracy),
        robustness=Part(ROBUSTNESS, attempt.malformed_right / attempt.malformed, paid=improved),
        syntax_penalty=Part(-SYNTAX_PENALTY, attempt.verdict is Verdict.SYNTAX_ERROR),
        timeout_penalty=Part(-TIMEOUT_PENALTY, attempt.verdict is Verdict.TIMEOUT),
    )
    grade.answer, grade.progress = attempt.found.get("source"), attempt.accuracy
    return grade


def limits(result_bytes: int, cpu_seconds: float = CPU_SECONDS) -> Limits:
    return Limits(cpu_seconds, min((1 << 20) + result_bytes, MAX_OUTPUT_BYTES - 1))


async def read_parser(problem: Problem, texts: list[str], sandbox: Sandbox) -> Reading:
    """The parser in a reply's `answers`, completed from the broken one."""
    failure, found = await read_python(sandbox, "read_parser", texts, "parse", problem.parser)
    return Reading(failure, {key: encodable(text) for key, text in found.items()})


def _rows(run: Run, count: int) -> list[Any]:
    """One row per line. The batches that came before a timeout count; after a crash none does."""
    rows: list[Any] = []
    if run.ending in (Ending.FINISHED, Ending.TIMEOUT):
        for batch in run.records:
            rows += batch if type(batch) is list else []
    return rows[:count] + [MISSING] * (count - len(rows))


def _verdict(failures: list[tuple[Case, Any]]) -> Verdict:
    outcomes = {row for _, row in failures if type(row) is str}
    if RAISED in outcomes:
        return Verdict.RUNTIME_ERROR
    if outcomes & {NOT_A_DICT, UNSERIALISABLE}:
        return Verdict.BAD_OUTPUT
    return Verdict.WRONG if failures else Verdict.OK
