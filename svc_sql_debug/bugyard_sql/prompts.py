"""What a model is told about each task and problem."""

from collections.abc import Mapping

from bugyard_shared.contract import Description, task_of
from bugyard_shared.text import fenced
from bugyard_sql.bank.flaws import CLASSIFY_LABELS, REVIEW_LABELS, Kind
from bugyard_sql.bank.problem import Classification, Problem, Repair
from bugyard_sql.fields import SqlFields
from bugyard_sql.runtime.connection import SQLITE_VERSION

_FORMATS = (
    "Columns named `*_on` hold 'YYYY-MM-DD' and columns named `*_at` hold 'YYYY-MM-DD HH:MM:SS'."
)
_ANY_DATA = "It is run on hidden databases that hold any data that the schema allows."
_REPEATS = (
    "Keys and declared constraints hold there, but any other column may repeat values: two rows "
    "can have the same name."
)
_SELECT = f"one SELECT statement for SQLite {SQLITE_VERSION} in a ```sql block"
_QUERY_LAYOUT = f"Reply with {_SELECT}."
_REVIEW_LAYOUT = (
    f"List each issue on a line of its own, and then give the corrected query, as {_SELECT}:\n\n"
    "- LABEL: the table, column or clause where it is, what goes wrong, and your fix\n\n"
    "Claiming an issue that the query does not have costs as much as missing one. The labels:"
)
_SYMPTOMS = {
    Kind.SQL_INJECTION: "It is unsafe.",
    Kind.FUNCTION_ON_INDEX: "It is too slow on large tables.",
    Kind.CORRELATED_SUBQUERY: "It is too slow on large tables.",
}


def describe(problem_id: str, problem: Problem, *, hints: bool) -> Description:
    if isinstance(problem, Classification):
        task, query, starter = _classify_task(problem), problem.code, "I have no answer."
        shown, layout = f"## Code\n\n{fenced(query, 'python')}", _classify_layout()
    else:
        task, query, starter = _repair_task(problem, hints), problem.broken, problem.broken
        shown, layout = f"## Query\n\n{fenced(query, 'sql')}", _repair_layout(problem)
    schema = f"## Schema\n\n{fenced(problem.ddl, 'sql')}"
    fields = SqlFields(
        query_id=problem_id.partition("/")[2],
        task_name=task_of(problem_id),
        task_description=task,
        sql_query=query,
        schema_context=problem.ddl,
    )
    return Description(
        prompt="\n\n".join([task, schema, shown, f"## Your answer\n\n{layout}"]),
        fields=fields.model_dump(),
        starter=starter if isinstance(problem, Classification) else fenced(starter, "sql"),
    )


def _labels(meanings: Mapping[Kind, str]) -> str:
    return "\n".join(f"- {label}: {meaning}" for label, meaning in meanings.items())


def _classify_task(problem: Classification) -> str:
    return (
        f"This Python function and its queries, for SQLite {SQLITE_VERSION}, have exactly one "
        f"issue. Name it.\n\nThe main query is meant to return: {problem.statement}"
    )


def _classify_layout() -> str:
    ending = "End your reply with a line of the form `Final answer: LABEL`, with one of these:"
    return f"{ending}\n\n{_labels(CLASSIFY_LABELS)}"


def _repair_task(problem: Repair, hints: bool) -> str:
    if not problem.columns:
        return f"This SQLite query is wrong. Correct it so that it answers: {problem.statement}"
    if problem.is_review:
        count = f"{len(problem.flaws)} flaws" if hints else "three or more flaws"
        opening = f"This SQLite query has {count}. Name them all, explain each, and correct it."
    else:
        symptom = _SYMPTOMS.get(problem.flaws[0].kind, "It returns the wrong result.")
        opening = f"This SQLite query has one flaw. {symptom + ' ' if hints else ''}Correct it."
    return f"{opening}\n\nIt must return: {problem.statement}"


def _repair_layout(problem: Repair) -> str:
    if not problem.columns:
        order = "in the order that the question asks for" if problem.tie_broken else "in any order"
        return (
            f"{_QUERY_LAYOUT} It is run on several hidden databases with this schema, and must "
            f"return the right rows on each, {order}. The names and order of columns do not "
            f"matter. {_REPEATS}{_imported_parameters(problem)}"
        )
    rules = "\n".join(f"- {rule}" for rule in _rules(problem))
    ask = f"{_REVIEW_LAYOUT}\n\n{_labels(REVIEW_LABELS)}" if problem.is_review else _QUERY_LAYOUT
    return f"{ask}\n\nYour query:\n\n{rules}"


def _imported_parameters(problem: Repair) -> str:
    if not problem.params:
        return ""
    examples = ", ".join(f"`:{name}` (such as {v!r})" for name, v in problem.sample.values.items())
    return f"\n\nThe query takes {examples}. The values vary, so use these placeholders."


def _rules(problem: Repair) -> list[str]:
    order = "Rows that tie may" if problem.tie_broken else "Rows may"
    rules = [
        f"Returns these columns in this order, under any names: {', '.join(problem.columns)}. "
        f"{order} come in any order.",
        f"{_ANY_DATA} {_FORMATS}",
        "Must not scan a table where an index would serve, or again for every row. "
        "The schema cannot be changed.",
    ]
    if problem.params:
        names = ", ".join(f"`:{name}`" for name in problem.params)
        rules.append(
            f"Takes {names}. The application binds placeholders (`:name`, `?`, `%s` or `$1`), "
            "and pastes the value into the text wherever it finds `{name}`."
        )
    return rules
