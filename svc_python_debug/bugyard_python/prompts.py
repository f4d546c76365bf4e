"""A problem as a model first sees it."""

from collections.abc import Sequence

from bugyard_python.bank.cases import Case
from bugyard_python.bank.problem import Problem
from bugyard_python.fields import Failure, PythonFields
from bugyard_python.grading.speed import ALLOWED_SLOWDOWN
from bugyard_python.runtime.values import show
from bugyard_python.tasks import HINTS
from bugyard_shared.contract import Description
from bugyard_shared.interpreter import RUNS_ON
from bugyard_shared.text import clip, fenced, printable

MAX_FIRST_PROMPT_CHARS = 6500
_CALL_CHARS, _VALUE_CHARS, _ERROR_CHARS = 600, 400, 480


def describe(problem: Problem, *, hints: bool) -> Description:
    hint = HINTS.get(problem.category or "") if hints else None
    failures = [
        failure_of(problem, case, *((None, seen) if seen.startswith("raises ") else (seen, None)))
        for case, seen in zip(problem.shown, problem.symptoms, strict=False)
    ]
    prompts = (_prompt(problem, hint, failures[:kept]) for kept in range(len(failures), 0, -1))
    fitting = (prompt for prompt in prompts if len(prompt) < MAX_FIRST_PROMPT_CHARS)
    fields = PythonFields(
        buggy_code=problem.code,
        description=problem.description,
        function_name=problem.function_name,
        category=problem.category if hints else None,
        hint=hint,
        tests_passed=problem.passed,
        tests_total=problem.total,
        quality=None,
        failures=failures,
        suggestions=[],
    )
    return Description(
        prompt=next(fitting, None) or _prompt(problem, hint, []),
        fields=fields.model_dump(),
        starter=problem.code,
        baseline_progress=problem.passed / problem.total,
    )


def failure_of(problem: Problem, case: Case, actual: str | None, error: str | None) -> Failure:
    return Failure(
        input=clip(case.call(problem.function_name), _CALL_CHARS),
        expected=clip(show(case.expected), _VALUE_CHARS),
        actual=actual and clip(printable(actual[: _VALUE_CHARS + 1]), _VALUE_CHARS),
        error=error and clip(printable(error[: _ERROR_CHARS + 1]), _ERROR_CHARS),
    )


def list_failures(failures: Sequence[Failure]) -> str:
    return fenced(
        "\n\n".join(
            f"{each.input}\nexpected: {each.expected}\nactual:   {each.actual or each.error}"
            for each in failures
        )
    )


def _prompt(problem: Problem, hint: str | None, failures: Sequence[Failure]) -> str:
    name = problem.function_name
    goal = "Fix it and make it fast." if problem.speed else "Fix it."
    sections = {
        "Specification": problem.description,
        "Code": fenced(problem.code, "python"),
        "Where it fails": failures and list_failures(failures),
        "Speed": problem.speed and _speed(problem.speed.description),
        "Hint": hint,
        "Your answer": (
            f"End your reply with the corrected code in one ```python block. Keep the name and "
            f"parameters of `{name}`, and use only the standard library. {RUNS_ON} Functions "
            "and classes that you leave out stay as they are. Hidden tests check the results"
            f"{', and that the arguments are left unchanged' * problem.keeps_arguments}; code that "
            "passes them all also earns credit for being tidy."
        ),
    }
    parts = (f"## {heading}\n\n{text}" for heading, text in sections.items() if text)
    return "\n\n".join([f"The Python function `{name}` has one or more bugs. {goal}", *parts])


def _speed(description: str) -> str:
    return (
        f"One test is large, and allows about {ALLOWED_SLOWDOWN} times the CPU time of an "
        f"efficient solution. Its arguments are:\n\n{description}"
    )
