"""What an attempt is told. Rows, values and messages come only from unscored databases."""

from collections import Counter

from bugyard_shared.contract import Verdict
from bugyard_sql.fields import Counterexample
from bugyard_sql.grading.dialects import foreign_syntax
from bugyard_sql.grading.judging import LATER_RUN, Check, Findings, rearranged
from bugyard_sql.grading.reading.labels import Answer
from bugyard_sql.grading.reading.reviews import Assessment
from bugyard_sql.grading.rows import same_bag
from bugyard_sql.grading.running import Result
from bugyard_sql.grading.tables import bindings, cells, row_lines

Told = tuple[str, Counterexample | None]
_ROWS_SHOWN = 4
_FAILURES = {
    Verdict.NO_ANSWER: "No query was found",
    Verdict.SYNTAX_ERROR: "SQLite cannot compile the query",
    Verdict.RUNTIME_ERROR: "The query failed while it ran",
    Verdict.FORBIDDEN: "Only one read-only SELECT statement is allowed",
    Verdict.TIMEOUT: "The query was stopped, since it went past its limit of steps or CPU time",
    Verdict.MEMORY_LIMIT: "The query made a value that is too large, or ran out of memory",
    Verdict.OUTPUT_LIMIT: "The query returned too much data",
}


def on_label(answer: Answer | None, right: bool) -> str:
    if answer is None:
        return "No label was found. End with a line of the form `Final answer: LABEL`."
    if not right:
        return f"Your answer was read as {answer.label}, which is not the issue."
    return "Right." if answer.exact else "The concept is right. Its exact label earns full marks."


def on_review(review: Assessment) -> str:
    if not review.claimed:
        return "Issues: none was named. Write each as `- LABEL: where, what goes wrong, the fix`."
    lines = [
        f"Issues: you named {', '.join(review.claimed)}. Of these, {review.found} "
        f"{'is' if review.found == 1 else 'are'} in the query and {review.false} not; "
        f"{review.total - review.found} more to find."
    ]
    if untied := review.found - review.explained:
        lines.append(
            f"Explanations: {untied} of the real issues lack a sentence that names the table, "
            "column or clause where they are."
        )
    return "\n".join(lines)


def on_failure(sql: str, result: Result) -> str:
    """Why a query did not run on an unscored database."""
    assert result.failure is not None
    quoted = result.message and result.failure is not Verdict.TIMEOUT
    said = _FAILURES[result.failure] + (f": {result.message}." if quoted else ".")
    refused = result.failure in (Verdict.SYNTAX_ERROR, Verdict.RUNTIME_ERROR)
    return f"{said} {foreign_syntax(sql)}".rstrip() if refused else said


def on_unusable(sql: str | None) -> str:
    if sql:
        return "The query is too long to run: the limit is 50,000 characters."
    return "No query was found. Reply with one SELECT statement in a ```sql block."


async def on_query(sql: str | None, found: Findings | None) -> Told:
    if sql is None or found is None:
        return on_unusable(sql), None
    if found.rows_right and found.is_sound:
        return "The query is right on every hidden database.", None
    if not found.valid:
        return on_failure(sql, found.attempt.results[0]), None
    shown, example = ("", None) if found.rows_right else await _counterexample(found)
    lines = [_on_rows(found), _on_safety(found), _on_speed(found), shown]
    return "\n".join(filter(None, lines)), example


def _on_rows(found: Findings) -> str:
    total = len(found.key.hidden)
    said = f"Rows: right on {found.matched} of {total} hidden databases"
    if found.matched == total:
        return f"{said}." if found.rows_right else f"{said}, but not on a large one."
    if found.failure:
        return f"{said}. {_FAILURES[found.failure]}, on one or more of them."
    return f"{said}." if found.improved else f"{said}, which is no better than the original."


def _on_safety(found: Findings) -> str:
    if formatted := found.attempt.formatted:
        return (
            f"Security: {{{formatted[0]}}} is pasted into the SQL text, so a value such as "
            "x' OR '1'='1 changes the query."
        )
    if unused := [name for name in found.key.problem.params if name not in found.attempt.bound]:
        return f"Parameters: no placeholder takes :{unused[0]}. One inside quotes is only text."
    if found.rows_right and not found.safe:
        return "Security: the rows are wrong when a parameter holds a quote or a % sign."
    return ""


def _on_speed(found: Findings) -> str:
    gate = found.key.problem.gate
    if gate and found.attempt.results[-1].failure is Verdict.TIMEOUT:
        return (
            f"Efficiency: on tables of some hundreds of rows it takes more than {gate[1]} times "
            "the steps that an efficient query needs."
        )
    return ""


async def _counterexample(found: Findings) -> Told:
    first, *others = found.key.shown
    if not found.met[0]:
        return _difference(first, found.attempt.results[0], found)
    (attempt,) = await found.key.bench.run([found.query], [c.trial for c in others], LATER_RUN)
    for check, result in zip(others, attempt.results, strict=True):
        if not (result := rearranged(result, found.column_order)).meets(check.expected):
            return _difference(check, result, found)
    return "No example database shows it. Think of NULLs, duplicates, ties and boundaries.", None


def _difference(check: Check, result: Result, found: Findings) -> Told:
    wanted, got = check.expected.rows, result.rows
    head = f"On an unscored example database{bindings(check.trial.case.values)}"
    if result.failure:
        return f"{head}: {on_failure(found.query[0], result)}", None
    if len(result.columns) != check.expected.width:
        head += f", you return {len(result.columns)} columns and not {check.expected.width}"
    elif same_bag(wanted, got):
        at = next(i for i, row in enumerate(got) if not same_bag([row], [wanted[i]]))
        head += f", the rows are right and their order is not. From row {at + 1}"
        wanted, got = wanted[at:], got[at:]
    elif max(len(wanted), len(got)) > _ROWS_SHOWN:
        count = f"{len(got)}{' or more' if len(got) == check.trial.rows else ''}"
        head += f", {len(wanted)} rows are expected and you return {count}. Where they differ"
        ours, theirs = Counter(wanted), Counter(got)
        wanted, got = list((ours - theirs).elements()), list((theirs - ours).elements())
    expected, actual = row_lines(wanted, _ROWS_SHOWN), row_lines(got, _ROWS_SHOWN)
    example = Counterexample(
        parameters=dict(check.trial.case.values),
        columns=list(found.key.problem.columns),
        expected=cells(wanted[:_ROWS_SHOWN]),
        actual=cells(got[:_ROWS_SHOWN]),
    )
    return f"{head}:\nExpected:\n{expected}\nActual:\n{actual}", example
