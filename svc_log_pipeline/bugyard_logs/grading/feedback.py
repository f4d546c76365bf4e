"""What a model is told about a parser. Only counts come from the hidden lines."""

from collections import Counter
from typing import Any

from bugyard_logs.bank.problem import Problem
from bugyard_logs.fields import FailingLine
from bugyard_logs.grading.comparison import wrong_keys
from bugyard_logs.grading.scoring import Attempt
from bugyard_logs.grading.tryouts import ABORTS, Result, Tryout
from bugyard_logs.runtime.outcomes import NOT_A_DICT, RAISED, UNSERIALISABLE
from bugyard_shared.contract import Verdict
from bugyard_shared.text import clip, fenced

_FAILING_LINES = 3
_NO_ANSWER = "No parser was found. Send one ```python block that defines `parse(line)`."
_OUTCOMES = {
    RAISED: "raised an exception",
    NOT_A_DICT: "gave something that is not a dict",
    UNSERIALISABLE: "gave a value that JSON cannot hold, such as a datetime, a set or bytes",
}


def explain(
    problem: Problem, attempt: Attempt, tryout: Tryout | None
) -> tuple[str, dict[str, Any]]:
    """The feedback on an attempt, and the fields that it changes."""
    if not attempt.found:
        return ABORTS.get(attempt.verdict, _NO_ANSWER), {}
    accuracy = field_accuracy(problem, attempt)
    error = error_report(tryout) if tryout else attempt.found.get("error", "")
    fields = {
        "current_parser_code": attempt.found["source"],
        "current_error_traceback": error,
        "failing_lines": [line.model_dump() for line in failing_lines(tryout)] if tryout else [],
        "field_accuracy": accuracy,
    }
    if "error" in attempt.found:
        return f"The parser does not compile.\n{error}", fields
    if tryout and tryout.load_error:
        return f"The parser fails before it is called.\n{fenced(error)}", fields
    parts = [_summary(attempt, accuracy), *(_evidence(problem, tryout) if tryout else ())]
    return "\n\n".join(parts), fields


def field_accuracy(problem: Problem, attempt: Attempt) -> dict[str, float]:
    keys: list[str] = []
    for case, row in attempt.failures:
        if case.expected and not case.malformed:
            keys += wrong_keys(case.expected, row, imported=problem.imported)
    wrong = Counter(keys)
    return {key: round(1 - wrong[key] / total, 4) for key, total in problem.key_counts.items()}


def _summary(attempt: Attempt, accuracy: dict[str, float]) -> str:
    lines = [
        f"Hidden lines: {attempt.valid_right} of {attempt.valid} valid ones parsed exactly, "
        f"{attempt.malformed_right} of {attempt.malformed} malformed ones handled."
    ]
    if attempt.verdict is Verdict.OK:
        return f"Solved. {lines[0]}"
    outcomes = Counter(row for _, row in attempt.failures if type(row) is str)
    lines += [f"{outcomes[it]} {what}." for it, what in _OUTCOMES.items() if outcomes[it]]
    if attempt.aborted:
        lines.insert(0, ABORTS[attempt.verdict])
    shares = ", ".join(f"{key} {int(share * 100 + 1e-6)}%" for key, share in accuracy.items())
    return "\n".join([*lines, f"Accuracy per field: {shares}."])


def _evidence(problem: Problem, tryout: Tryout) -> list[str]:
    if not (failures := _varied(tryout)):
        return ["Every unscored line is right, so compare your parser with the specification."]
    shown = [f"{_line(it)}\n  {_difference(it, problem.imported)}" for it in failures]
    parts = ["Unscored lines that fail:\n" + fenced("\n".join(shown))]
    return parts + [
        fenced(it.traceback) for it in failures[:1] if it.traceback not in ("", it.error)
    ]


def _varied(tryout: Tryout) -> list[Result]:
    """A few failures, with different symptoms before repeats of one."""
    seen: Counter[object] = Counter()
    ranked = []
    for result in tryout.failures:
        keys = wrong_keys(result.case.expected or {}, result.value, imported=False)
        symptom = (result.case.malformed, result.error.partition(":")[0], *keys)
        ranked.append((seen[symptom], result))
        seen[symptom] += 1
    return [result for _, result in sorted(ranked, key=lambda it: it[0])[:_FAILING_LINES]]


def _difference(result: Result, imported: bool) -> str:
    expected, actual = result.case.expected, result.actual
    if actual is None or expected is None:
        return result.error
    if not expected.keys() & actual.keys():
        return clip(f"expected {expected!r}\n  got {actual!r}", 700)
    wrong = [
        f"{key}: expected {expected[key]!r}, "
        + (f"got {clip(repr(actual[key]), 120)}" if key in actual else "but it is missing")
        for key in wrong_keys(expected, result.value, imported=imported)
    ]
    surplus = [f"{key}: not in the specification" for key in actual if key not in expected]
    return clip("\n  ".join(wrong + surplus), 700)


def error_report(tryout: Tryout) -> str:
    """The first traceback on an unscored line; or, where nothing is raised, a wrong result."""
    if tryout.load_error or "error" in tryout.found or not tryout.failures:
        return tryout.load_error or tryout.found.get("error", "")
    first = tryout.failures[0]
    if first.traceback:
        return f"On {_place(tryout, first)}:\n{first.traceback}"
    gave = first.error or f"parse() returned {clip(repr(first.actual), 500)}"
    return f"No exception, but on {_place(tryout, first)}:\n{gave}"


def _place(tryout: Tryout, result: Result) -> str:
    number = tryout.results.index(result) + 1
    return f"sample line {number}" if number <= tryout.sample_size else f"the line {_line(result)}"


def failing_lines(tryout: Tryout) -> list[FailingLine]:
    return [
        FailingLine(
            line=it.case.line, expected=it.case.expected, actual=it.actual, error=it.error or None
        )
        for it in _varied(tryout)
    ]


def probe_report(problem: Problem, tryout: Tryout) -> str:
    """What a parser does with each line of the sample."""
    if not tryout.results:
        return error_report(tryout) or _NO_ANSWER
    right = sum(result.right for result in tryout.results)
    lines = [f"{right} of {tryout.sample_size} worked examples are right."]
    if tryout.printed:
        lines.append(f"Printed:\n{tryout.printed.rstrip()}")
    for number, result in enumerate(tryout.results, 1):
        said = "right" if result.right else _difference(result, problem.imported)
        lines.append(f"Sample line {number}: {said}")
    return "\n".join([*lines, *[it.traceback for it in tryout.failures[:1] if it.traceback]])


def show_line(line: str) -> str:
    """The line itself, unless some of it would be invisible."""
    is_plain = line.isprintable() and line[-1:].strip() and not line.startswith("(repr) ")
    return line if is_plain else f"(repr) {line!r}"


def _line(result: Result) -> str:
    return clip(show_line(result.case.line), 700)
