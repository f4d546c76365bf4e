"""An agent's own query, on a sample database that is never scored."""

import re

from bugyard_shared.sandbox.pool import Sandbox
from bugyard_sql.bank.problem import Problem
from bugyard_sql.grading import feedback
from bugyard_sql.grading.judging import FIRST_RUN
from bugyard_sql.grading.reading.queries import find_query
from bugyard_sql.grading.running import Bench, Result, Trial
from bugyard_sql.grading.scoring import MAX_QUERY_CHARS, read
from bugyard_sql.grading.tables import bindings, row_lines

_ROWS_SHOWN, _ROWS_COUNTED = 30, 1000
_EXPLAIN = re.compile(r"\bEXPLAIN(?:\s+QUERY\s+PLAN)?\s+(?=SELECT|WITH)", re.I)


async def probe(problem: Problem, content: str, sandbox: Sandbox) -> str:
    """The rows, steps and plan of the query in `content`."""
    sql = await read(lambda text: find_query(_EXPLAIN.sub("", text)), content)
    if not sql or len(sql) > MAX_QUERY_CHARS:
        return feedback.on_unusable(sql)
    case, params = problem.sample, list(problem.sample.values)
    bench = Bench(sandbox, problem.load, params)
    trials = [Trial(case, rows=_ROWS_COUNTED), Trial(case, plan=True)]
    result, plan = (await bench.run([sql], trials, FIRST_RUN))[0].results
    if result.failure:
        return feedback.on_failure(sql, result)
    count = f"{len(result.rows)}{' or more' if len(result.rows) == _ROWS_COUNTED else ''}"
    return (
        f"On a sample database{bindings(case.values)}: {count} rows in about {result.steps} steps."
        f"\nPlan:\n{_plan(plan)}\n"
        f"Rows ({', '.join(result.columns)}):\n{row_lines(result.rows, _ROWS_SHOWN)}"
    )


def _plan(result: Result) -> str:
    depths = {0: 0}
    for step, parent, *_ in result.rows:
        depths[step] = depths.get(parent, 0) + 1
    return "\n".join("  " * depths[row[0]] + row[3] for row in result.rows[:_ROWS_SHOWN])
