"""A problem as a model first sees it."""

from collections.abc import Sequence

from bugyard_logs.bank.problem import Case, Problem
from bugyard_logs.fields import Example, LogFields
from bugyard_logs.grading.feedback import error_report, failing_lines, show_line
from bugyard_logs.grading.tryouts import Tryout
from bugyard_shared.contract import Description
from bugyard_shared.interpreter import RUNS_ON
from bugyard_shared.text import fenced

MAX_FIRST_PROMPT_CHARS = 6499
_COMFORTABLE_CHARS = 5000
_MAX_EXTRA_LINES = 6
_INSTRUCTIONS = (
    f"Reply with the whole new `parse(line: str) -> dict` in one ```python block. {RUNS_ON} "
    "Use only the standard library. It is scored on hidden lines of the same kinds as the "
    "sample, each without its line end. Values must match exactly, in type too."
)


def describe(problem: Problem, tryout: Tryout) -> Description:
    """`tryout` is the broken parser's, on the sample."""
    error = error_report(tryout)
    extra = _extra_lines(problem, _COMFORTABLE_CHARS - len(_prompt(problem, error, ())))
    fields = LogFields(
        raw_logs_sample=[case.line for case in (*problem.sample, *extra)],
        current_parser_code=problem.parser,
        current_error_traceback=error,
        output_spec=problem.output_spec,
        worked_examples=[Example(line=c.line, expected=c.expected) for c in problem.sample],
        failing_lines=failing_lines(tryout),
        field_accuracy={},
    )
    return Description(
        prompt=_prompt(problem, error, extra),
        fields=fields.model_dump(),
        starter=fenced(problem.parser, "python"),
        baseline_progress=problem.broken_accuracy,
    )


def worked_example(case: Case) -> str:
    result = "anything, but no exception" if case.expected is None else repr(case.expected)
    return f"{show_line(case.line)}\n  -> {result}"


def _extra_lines(problem: Problem, room: int) -> list[Case]:
    extra = []
    for case in problem.spare[:_MAX_EXTRA_LINES]:
        room -= len(show_line(case.line)) + 1
        if room < 0:
            break
        extra.append(case)
    return extra


def _prompt(problem: Problem, error: str, extra: Sequence[Case]) -> str:
    sample = [*map(worked_example, problem.sample), *(show_line(case.line) for case in extra)]
    legend = "`->` gives the right result for the line above it."
    if any(text.startswith("(repr) ") for text in sample):
        legend += " A line with invisible characters is written as a Python string after `(repr)`."
    sections = [
        problem.story,
        f"## Output specification\n\n{problem.output_spec}",
        f"## Sample\n\n{legend}\n\n" + fenced("\n".join(sample)),
        f"## Current parser\n\n{fenced(problem.parser, 'python')}",
        f"## What goes wrong\n\n{fenced(error)}",
        f"## Your answer\n\n{_INSTRUCTIONS}",
    ]
    return "\n\n".join(sections)
