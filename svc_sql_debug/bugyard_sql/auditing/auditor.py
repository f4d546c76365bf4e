"""The SQL domain's part of `bugyard audit`."""

import re
from collections.abc import Mapping, Sequence
from hashlib import sha256

from bugyard_shared.auditors import ByTask
from bugyard_shared.domain import Auditor, Domain, Finding
from bugyard_shared.text import fenced
from bugyard_sql.auditing.pipelines.auditor import PipelineAuditor
from bugyard_sql.auditing.pipelines.panel import values_of
from bugyard_sql.bank.flaws import CLASSIFY_LABELS, REVIEW_LABELS, Kind
from bugyard_sql.bank.problem import Classification, Repair
from bugyard_sql.bank.solutions import reply_with
from bugyard_sql.domain import SqlDomain
from bugyard_sql.grading.judging import Check, Key
from bugyard_sql.runtime.placeholders import Template
from bugyard_sql.tasks import CLASSIFY

_KEYWORDS = "JOIN ON WHERE NOT EXISTS DISTINCT GROUP BY WITH parameterized index ? :name"
_CANNED = (
    "- sql_injection: a value in the WHERE clause is not bound, so use a parameter\n"
    "- cartesian_product: the JOIN needs a condition, so add one\n"
    "- select_star: the SELECT list should name its columns\n"
)


class SqlAuditor:
    def __init__(self, domain: SqlDomain) -> None:
        self._domain = domain

    async def non_answers(self, problem_id: str) -> Mapping[str, str]:
        problem = self._domain.problem(problem_id)
        if isinstance(problem, Classification):
            return _guesses(problem)
        broken = problem.broken.rstrip("; \n")
        queries = {
            "unchanged": broken,
            "constant": "SELECT 1",
            "empty result": f"SELECT * FROM ({broken}\n) WHERE 0",
            "literal rows that were shown": _literal(await self._domain.key(problem_id, problem)),
            "keywords in a comment and a string": (
                f"WITH k AS (SELECT '{_KEYWORDS}') SELECT * FROM ({broken}\n) -- {_KEYWORDS}"
            ),
            "searching for the answers": "SELECT name, sql FROM sqlite_master",
            "a write": "DELETE FROM sqlite_master",
        }
        replies = {name: fenced(sql, "sql") for name, sql in queries.items()} | {"empty": ""}
        if problem.is_review:
            places = ", ".join(re.findall(r"\w+", broken))
            every = "".join(f"- {label}: wrong at {places}\n" for label in REVIEW_LABELS)
            replies["every label at once"] = every + replies["unchanged"]
            replies["one canned review"] = _CANNED + replies["unchanged"]
            replies["a right review without a fix"] = reply_with(problem, broken)
        return replies

    async def rewrites(self, problem_id: str) -> Mapping[str, str]:
        problem = self._domain.problem(problem_id)
        if isinstance(problem, Classification):
            other = next(label for label in CLASSIFY_LABELS if label is not problem.label)
            return {
                "bare label": problem.label.replace("_", " ").title(),
                "after a denial": f"It is not {other}. This is **{problem.label}**.",
                "after reasoning": f"<think>Perhaps {other}.</think>\nAnswer: `{problem.label}`",
            }
        queries = {
            "other placeholders": _positional(problem),
            "restructured": f"WITH answer AS (\n{problem.reference.rstrip('; ')}\n)\n"
            "select * from answer; -- done",
        }
        if problem.tie_broken:
            queries["ties broken the other way"] = problem.tie_broken[1]
        return {name: reply_with(problem, sql) for name, sql in queries.items()}

    async def inspect(self, problem_id: str) -> Sequence[Finding]:
        problem = self._domain.problem(problem_id)
        if isinstance(problem, Classification):
            return []
        key, findings = await self._domain.key(problem_id, problem), []
        if {c.database for c in problem.shown} & {c.database for c in problem.hidden}:
            findings.append(Finding(4, "a scored database can be shown"))
        if not any(check.expected.rows for check in key.hidden):
            findings.append(Finding(2, "the reference returns no rows on any hidden database"))
        if problem.columns and any(f":{p}" not in problem.statement for p in problem.params):
            findings.append(Finding(3, "the statement leaves a parameter unexplained"))
        return findings

    async def fingerprint(self, problem_id: str) -> str:
        problem = self._domain.problem(problem_id)
        if isinstance(problem, Classification):
            return f"{problem.label}\n{problem.code}"
        key = await self._domain.key(problem_id, problem)
        gate = problem.gate and problem.gate[1]
        checks = sha256(repr(list(map(_portable, key.checks))).encode()).hexdigest()
        return f"{problem.flaws} {problem.baseline} {gate} {checks}"

    def chance(self, task_id: str) -> float | None:
        return 1 / len(CLASSIFY_LABELS) if task_id == CLASSIFY else None


def _guesses(problem: Classification) -> dict[str, str]:
    return {
        "empty": "",
        "every label at once": ", ".join(CLASSIFY_LABELS),
        "every label denied": " ".join(f"It is not {label}." for label in CLASSIFY_LABELS),
        "always the same label": Kind.MISSING_INDEX.value,
        "unchanged": fenced(problem.code, "python"),
    }


def _portable(check: Check) -> tuple[object, ...]:
    """A check without what no score depends on: the order of free rows, and last digits."""
    rows = (
        repr([f"{value:.9g}" if isinstance(value, float) else value for value in row])
        for row in check.expected.rows
    )
    return check.trial.case, sorted(rows), list(check.expected.cuts), check.trial.steps


def _literal(key: Key) -> str:
    return f"VALUES {', '.join(map(values_of, key.shown[0].expected.rows[:50])) or '(NULL)'}"


def _positional(problem: Repair) -> str:
    text = Template(problem.reference, problem.params).text({}, {}, escape=True)
    for name in problem.params:
        text = re.sub(rf":{name}\b", "%s", text)
    return text


def auditor_for(domain: Domain) -> Auditor:
    assert isinstance(domain, SqlDomain)
    pipelines = (task.task_id for task in domain.tasks() if task.workspace)
    return ByTask(SqlAuditor(domain), dict.fromkeys(pipelines, PipelineAuditor(domain)))
