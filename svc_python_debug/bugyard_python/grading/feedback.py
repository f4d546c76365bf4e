"""What a model is told after an attempt. Of the hidden run it gets only counts and a verdict."""

from collections.abc import Iterator
from typing import Any

from bugyard_python.bank.problem import Problem
from bugyard_python.fields import Failure
from bugyard_python.grading.running import ShownRun
from bugyard_python.grading.scoring import Assessment
from bugyard_python.prompts import failure_of, list_failures
from bugyard_python.runtime.values import Outcome, is_change, matches, raised, show
from bugyard_shared.contract import Verdict
from bugyard_shared.text import clip, printable

_MAX_FAILURES = 3
_LEAVE_ALONE = "It changes its arguments. Work on a copy, and leave them as they were."
_BY_VERDICT = {
    Verdict.NO_ANSWER: "Send the corrected function in a ```python block, under its own name.",
    Verdict.SYNTAX_ERROR: "Send complete, valid Python: check brackets, colons and indentation.",
    Verdict.TIMEOUT: "It ran out of CPU time. Check that every loop and recursion ends.",
    Verdict.MEMORY_LIMIT: "It ran out of memory. Look for something that grows without end.",
    Verdict.OUTPUT_LIMIT: "A result is far larger than it should be.",
    Verdict.BAD_OUTPUT: "Give results by returning them from the function.",
}
_BY_ERROR = {
    "IndexError": "An index is out of range. Check the last position, and empty sequences.",
    "KeyError": "A key is missing. Check whether it needs a default.",
    "TypeError": "A value has the wrong type. Look for None, and for a missing conversion.",
    "AttributeError": "A value is not of the type that the code expects. It may be None.",
    "ZeroDivisionError": "A divisor can be zero. Handle that case first.",
    "RecursionError": "The recursion does not end. Check the base case, and that calls near it.",
    "NameError": "A name is not defined. Check its spelling and the imports.",
    "UnboundLocalError": "A variable is read before it is assigned.",
    "ModuleNotFoundError": "Only the standard library can be imported.",
}


def explain(assessment: Assessment, shown: ShownRun) -> tuple[str, dict[str, Any]]:
    """The feedback, and the fields that the attempt changes."""
    problem = assessment.problem
    failures = list(_failures(problem, shown))[:_MAX_FAILURES]
    suggestions = list(dict.fromkeys(map(printable, _suggestions(assessment, shown))))
    paragraphs = [_summary(assessment, shown)]
    if suggestions:
        paragraphs.append("\n".join(f"- {suggestion}" for suggestion in suggestions))
    if failures:
        paragraphs.append(
            f"Examples that fail (these are not scored):\n\n{list_failures(failures)}"
        )
    fields = {
        "tests_passed": assessment.passed,
        "quality": round(assessment.quality, 6),
        "failures": [failure.model_dump() for failure in failures],
        "suggestions": suggestions,
    }
    return "\n\n".join(paragraphs), fields


def _summary(assessment: Assessment, shown: ShownRun) -> str:
    if assessment.verdict is Verdict.NO_ANSWER:
        return f"No definition of `{assessment.problem.function_name}` was found in your reply."
    if error := assessment.run.syntax_error or shown.load_error:
        return f"Your code could not be loaded: {printable(clip(error, 480))}"
    counts = f"{assessment.passed} of {assessment.problem.total} hidden tests pass."
    paid = "" if assessment.verdict is Verdict.OK else ", which is paid once they all do"
    return f"{counts} Quality is {assessment.quality:.2f}{paid}."


def _failures(problem: Problem, shown: ShownRun) -> Iterator[Failure]:
    for case, (outcome, error) in zip(problem.shown, shown.results, strict=False):
        if not problem.accepts(outcome, case):
            yield failure_of(problem, case, None if error else show(outcome), error)
    if shown.failure and len(shown.results) < len(problem.shown):
        unfinished = problem.shown[len(shown.results)]
        yield failure_of(problem, unfinished, None, f"did not return ({shown.failure})")


def _suggestions(assessment: Assessment, shown: ShownRun) -> Iterator[str]:
    problem, verdict = assessment.problem, assessment.verdict
    if (assessment.run.answer or "").split() == problem.code.split():
        yield "The code is unchanged."
    if any(map(is_change, assessment.run.outcomes)):
        yield _LEAVE_ALONE
    if assessment.failed_only_at_scale:
        yield _at_scale(verdict)
    elif verdict in _BY_VERDICT:
        yield _BY_VERDICT[verdict]
    elif verdict is not Verdict.OK:
        yield from _from_examples(problem, shown, verdict)
    yield from (f"Quality ({check}): {why}." for check, why in assessment.flaws.items())


def _at_scale(verdict: Verdict) -> str:
    if verdict is Verdict.TIMEOUT:
        return "The results are right, but the large test is too slow. It needs a better algorithm."
    return "Only the large test fails. Check recursion depth, memory and assumptions about size."


def _from_examples(problem: Problem, shown: ShownRun, verdict: Verdict) -> Iterator[str]:
    results = zip(problem.shown, shown.results, strict=False)
    wrong = [(got, case.expected) for case, (got, _) in results if not problem.accepts(got, case)]
    advice = [_advice(actual, expected) for actual, expected in wrong[:_MAX_FAILURES]]
    yield from filter(None, [*advice, _BY_ERROR.get(shown.load_error.partition(":")[0])])
    if not (wrong or shown.load_error or shown.failure):
        how = "raises an exception" if verdict is Verdict.RUNTIME_ERROR else "gets a wrong result"
        yield f"A hidden test {how}, and no example shows it. Try boundaries, ties and empty input."


def _advice(actual: Outcome, expected: Outcome) -> str | None:
    """The common mistake that turns `expected` into `actual`, if there is one."""
    if is_change(actual):
        return _LEAVE_ALONE
    if error := raised(expected):
        return f"The specification calls for {error} on some inputs."
    if error := raised(actual):
        return _BY_ERROR.get(error)
    if actual is None:
        return "It returns None. Check that every path has a `return`."
    if _shape(actual) != _shape(expected):
        return "The result has the wrong type. Check what the specification says to return."
    if isinstance(expected, int) and actual in (expected - 1, expected + 1):
        return "The result is off by one. Check `<` against `<=`, and the ends of ranges."
    if isinstance(expected, list) and matches(actual, expected, any_order=True):
        return "The items are right, but their order is not. Check sorting and ties."
    if isinstance(expected, list) and abs(len(actual) - len(expected)) == 1:
        return "There is one item too many or too few. Check the first and the last."
    return None


def _shape(outcome: Outcome) -> object:
    if isinstance(outcome, dict):
        return next(iter(outcome), None)
    return float if isinstance(outcome, int) else type(outcome)
