"""What a model is told of a project's bugs, level by level."""

from bugyard_python.bank.masks import members
from bugyard_python.bank.project import ProblemRecord
from bugyard_python.workspace.bench import Bench
from bugyard_shared.interpreter import RUNS_ON
from bugyard_shared.text import clip, count_of

MAX_REPORT_CHARS = 1900
MOST_REPORTS = 4
_NAMED_TESTS = 12


def statement_of(bench: Bench, problem: ProblemRecord) -> str:
    count = len(problem.bugs)
    parts = [
        f"# Fix {count_of(count, 'bug')} in {bench.code.name}",
        f"The workspace holds the Python project `{bench.code.name}`, which has "
        f"{'one bug' if count == 1 else f'{count} bugs'} for you to find and fix. A bug may "
        "span more than one place. The project is solved when its tests all pass, and hidden "
        f"tests with other inputs do too. Tests and data are read-only. {RUNS_ON}",
    ]
    if problem.reported:
        return "\n\n".join([*parts, *_reports(bench, problem)])
    if problem.level == 1:
        files = " or ".join(f"`{path}`" for path in sorted(bench.bugs[problem.bugs[0]].splices))
        parts.append(f"The bug is in {files}{', or in more than one' * (' or ' in files)}.")
    if count > 1:
        parts.append("One bug may hide another.")
    return "\n\n".join([*parts, "## Failing tests", _failing(bench, problem)])


def _failing(bench: Bench, problem: ProblemRecord) -> str:
    """A test with many sets of parameters is named once, so that it crowds no other out."""
    names = [bench.suite.tests[test] for test in members(problem.failing & ~problem.hidden)]
    firsts = {name.partition("[")[0]: name for name in reversed(names)}
    shown = sorted(firsts.values(), key=names.index)[:_NAMED_TESTS]
    more = len(names) - len(shown)
    lines = [f"- {clip(name, 200)}" for name in shown] + [f"- and {more:,} more"] * bool(more)
    return "\n".join(lines)


def _reports(bench: Bench, problem: ProblemRecord) -> list[str]:
    unreported = len(problem.bugs) - len(problem.reported)
    opening = "The visible tests pass: the ones that expose the bugs are hidden. " + (
        f"{len(problem.reported)} bugs have been reported, and {unreported} not. For those, the "
        "project's documentation says how it must behave."
        if unreported
        else "Each bug has a report, and its cause may be far from its symptom."
    )
    reports = [bench.bugs[bug].report for bug in problem.reported]
    return [opening, *(f"## Report {n}\n\n{text}" for n, text in enumerate(reports, 1))]
