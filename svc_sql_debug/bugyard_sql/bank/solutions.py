"""A reply that solves a problem."""

from bugyard_shared.text import fenced
from bugyard_sql.bank.flaws import REVIEW_LABELS, Flaw
from bugyard_sql.bank.problem import Classification, Problem, Repair


def solution(problem: Problem) -> str:
    if isinstance(problem, Classification):
        return f"Final answer: {problem.label}"
    return reply_with(problem, problem.reference)


def reply_with(problem: Repair, sql: str) -> str:
    """A reply around `sql`, with a right review where the task asks for one."""
    issues = "".join(f"{_issue(flaw)}\n" for flaw in problem.flaws if problem.is_review)
    return f"{issues}\n{fenced(sql, 'sql')}".lstrip()


def _issue(flaw: Flaw) -> str:
    names = ", ".join(f"`{name}`" for name in flaw.anchors if name.islower())
    clause = next((name for name in flaw.anchors if name.isupper()), "")
    place = f"at {names}" if names else f"in the {clause} clause"
    return f"- {flaw.kind}: {place}, {REVIEW_LABELS[flaw.kind]}. The query below corrects it."
