"""Running a parser on unscored lines, in a child that never sees a hidden one."""

import json
import math
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any

from bugyard_logs.bank.problem import Case, Problem
from bugyard_logs.grading.comparison import MISSING, passes
from bugyard_logs.grading.scoring import limits, read_parser
from bugyard_logs.runtime.outcomes import NOT_A_DICT, RAISED
from bugyard_shared.contract import Verdict
from bugyard_shared.sandbox.pool import Sandbox
from bugyard_shared.text import clip, encodable

_CPU_SECONDS = 0.5
_MAX_KEYS, _MAX_VALUE_CHARS = 40, 500
ABORTS = {
    Verdict.TIMEOUT: "The parser ran out of CPU time: look for an endless loop or a regular "
    "expression that backtracks.",
    Verdict.MEMORY_LIMIT: "The parser ran out of memory.",
    Verdict.OUTPUT_LIMIT: "The parser's results are far too large.",
    Verdict.RUNTIME_ERROR: "The parser ended its process.",
}


@dataclass(frozen=True)
class Result:
    """What an unscored line gave: a `value`, or an `error` with a `traceback` if it raised."""

    case: Case
    right: bool
    value: dict[str, Any] | None = None
    error: str = ""
    traceback: str = ""

    @property
    def actual(self) -> dict[str, Any] | None:
        """The value, cut down to what any reply can carry."""
        if self.value is None:
            return None
        pairs = islice(self.value.items(), _MAX_KEYS)
        return {_text(key, 80): _displayable(value) for key, value in pairs}


@dataclass(frozen=True)
class Tryout:
    found: dict[str, str]
    load_error: str
    results: list[Result]
    sample_size: int = 0
    """How many of the first results are for lines of the sample."""
    printed: str = ""

    @cached_property
    def failures(self) -> list[Result]:
        """Valid lines before malformed ones, and among each those that raised first."""
        failed = [result for result in self.results if not result.right]
        return sorted(failed, key=lambda it: (it.case.malformed, not it.traceback))


async def try_out(
    problem: Problem, program: dict[str, Any], sandbox: Sandbox, *, spare: bool
) -> Tryout:
    """`program` has a reply's `answers` as `candidates`, or what an `Attempt` has `found`."""
    cases, imported = problem.shown if spare else problem.sample, problem.imported
    found = program
    if "candidates" in program:
        found = (await read_parser(problem, program["candidates"], sandbox)).found
    if "code" not in found:
        return Tryout(found, "", [])
    payload = found | {"lines": [case.line for case in cases]}
    run = await sandbox.run("run_shown", payload, limits(0, _CPU_SECONDS))
    abort = ABORTS[run.failure] if run.failure else ""
    reports = [record if type(record) is dict else {} for record in run.records]
    if not reports or "error" in reports[0]:
        return Tryout(found, _text(reports[0].get("traceback"), 1500) if reports else abort, [])
    results = [_result(*pair, imported) for pair in zip(cases, reports[1:], strict=False)]
    if abort and len(results) < len(cases):
        results.append(Result(cases[len(results)], False, error=abort, traceback=abort))
    return Tryout(found, "", results, len(problem.sample), _text(reports[-1].get("printed"), 1000))


def _result(case: Case, report: dict[str, Any], imported: bool) -> Result:
    if type(value := report.get("value")) is dict:
        return Result(case, passes(case, value, imported=imported), value)
    error, traceback = _text(report.get("error"), 300), _text(report.get("traceback"), 1500)
    outcome = RAISED if traceback else NOT_A_DICT if error else MISSING
    return Result(case, passes(case, outcome, imported=imported), None, error, traceback)


def _text(value: object, limit: int) -> str:
    return encodable(clip(value, limit)) if isinstance(value, str) else ""


def _displayable(value: Any) -> Any:
    if isinstance(value, str):
        return _text(value, _MAX_VALUE_CHARS)
    if isinstance(value, list | dict):
        return _nested(value)
    is_plain = value is None or (abs(value) < 2**63 and math.isfinite(value))
    return value if is_plain else clip(repr(value), _MAX_VALUE_CHARS)


def _nested(value: Any) -> Any:
    """The value itself if it is small and plain; otherwise a description."""
    try:
        text = json.dumps(value, allow_nan=False, ensure_ascii=False)
    except (ValueError, RecursionError):
        return f"<a {type(value).__name__} that cannot be shown>"
    is_small = len(text) <= _MAX_VALUE_CHARS and text.count("[") + text.count("{") < 20
    return value if is_small and encodable(text) == text else _text(text, _MAX_VALUE_CHARS)
