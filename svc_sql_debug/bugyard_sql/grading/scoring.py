"""The three tasks' formulas."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from bugyard_shared.contract import Grade, Part, Verdict
from bugyard_shared.extraction import spoken
from bugyard_shared.text import encodable, fenced
from bugyard_sql.bank.problem import Classification
from bugyard_sql.grading import feedback
from bugyard_sql.grading.judging import Findings, Key, judge
from bugyard_sql.grading.reading.answers import find_answer
from bugyard_sql.grading.reading.labels import read_label
from bugyard_sql.grading.reading.reviews import assess

MAX_QUERY_CHARS = 50_000
_QUICK_CHARS = 3000
T = TypeVar("T")


async def read(reader: Callable[[str], T], content: str) -> T:
    """Apply a reader, off the event loop if the reply is long. Lone surrogates become '?'."""
    content = encodable(content)
    if len(content) <= _QUICK_CHARS:
        return reader(content)
    return await asyncio.to_thread(reader, content)


async def grade_label(problem: Classification, content: str) -> Grade:
    answer = await read(read_label, content)
    right = answer is not None and answer.label is problem.label
    share = 0.0 if not (answer and right) else 1.0 if answer.exact else 0.5
    verdict = Verdict.OK if share == 1 else Verdict.WRONG if answer else Verdict.NO_ANSWER
    grade = Grade.weighted(verdict, label=Part(1.0, share))
    grade.answer = answer.label.value if answer and answer.exact else None
    grade.feedback = feedback.on_label(answer, right)
    return grade


async def grade_query(key: Key, content: str, *, explain: bool) -> Grade:
    sql, found = await _run(key, content)
    rows, flaw_gone = _rows_share(found), bool(found and found.rows_right and found.is_sound)
    grade = Grade.weighted(
        _verdict(sql, found, solved=flaw_gone),
        valid=Part(0.1, 1, paid=flaw_gone or bool(found and found.valid)),
        rows=Part(0.5, rows),
        flaw=Part(0.4, 1, paid=flaw_gone),
    )
    if explain:
        grade.answer = fenced(sql, "sql") if found and sql else None
        await _explain(grade, sql, found)
    return grade


async def grade_review(key: Key, content: str, *, explain: bool) -> Grade:
    sql, found = await _run(key, content)
    review = await read(lambda text: assess(text, key.problem.flaws), content)
    right = bool(found and found.rows_right)
    safe, fast = bool(found and found.safe), bool(found and found.fast)
    grade = Grade.weighted(
        _verdict(sql, found, solved=right and safe and fast and review.is_complete),
        issues=Part(0.25, review.found_share),
        rows=Part(0.3, _rows_share(found)),
        security=Part(0.15, safe, paid=right),
        efficiency=Part(0.15, fast, paid=right),
        explanations=Part(0.15, review.explained_share, paid=bool(found and found.improved)),
    )
    if explain:
        grade.answer = await read(spoken, content) if found else None
        await _explain(grade, sql, found)
        grade.feedback = f"{feedback.on_review(review)}\n{grade.feedback}"
    return grade


async def _explain(grade: Grade, sql: str | None, found: Findings | None) -> None:
    grade.feedback, example = await feedback.on_query(sql, found)
    grade.fields = {"counterexample": example and example.model_dump()}


async def _run(key: Key, content: str) -> tuple[str | None, Findings | None]:
    sql = await read(lambda reply: find_answer(reply, key.problem), content)
    return sql, await judge(key, sql) if sql and len(sql) <= MAX_QUERY_CHARS else None


def _rows_share(found: Findings | None) -> float:
    return found.matched / len(found.key.hidden) if found and found.improved else 0.0


def _verdict(sql: str | None, found: Findings | None, *, solved: bool) -> Verdict:
    if found is None:
        return Verdict.OUTPUT_LIMIT if sql else Verdict.NO_ANSWER
    return Verdict.OK if solved else found.failure or Verdict.WRONG
