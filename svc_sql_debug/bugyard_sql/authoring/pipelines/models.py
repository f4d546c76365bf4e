"""A plan as SQL files, with any of its faults. The files are the same whatever the faults."""

from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from textwrap import indent

from bugyard_sql.authoring.pipelines.kinds import Stage
from bugyard_sql.authoring.pipelines.plan import Mistake, Plan
from bugyard_sql.authoring.pipelines.records import ACCOUNT_TRAITS, RECORD_TRAITS
from bugyard_sql.authoring.pipelines.rules import EXPRESSIONS, Rule
from bugyard_sql.authoring.pipelines.sketch import Sketch, Step
from bugyard_sql.bank.pipelines.incident import MODELS

_IN_MONTH = f"PARTITION BY {{account}}, {EXPRESSIONS['month']} ORDER BY {{at}}, {{id}}"
WINDOWS = {
    "nth": f"row_number() OVER ({_IN_MONTH})",
    "running": f"sum({{quantity}}) OVER ({_IN_MONTH})",
}
_REPORTS = (
    ("daily_volume", "date({at}) AS day", "count(*) AS {count}"),
    ("{a_account}_activity", "{account}", "max({at}) AS last_seen"),
    ("hourly_profile", f"{EXPRESSIONS['hour']} AS hour", "avg({amount}) AS mean_{a_unit}"),
    ("largest_{a_record}s", "{account}", "max({amount}) AS largest_{a_unit}"),
)


def models(plan: Plan, faults: Collection[Mistake] = ()) -> dict[str, str]:
    sketch = Sketch()
    for quirk in plan.quirks:
        quirk.shape(sketch, quirk not in faults)
    rules = [rule for rule in plan.rules if rule not in faults]
    steps = [*_preparing(plan, sketch), *_rating(sketch, rules), _result(plan)]
    steps += [_report(*report) for report in _REPORTS[: plan.shape.reports]]
    files = [*sketch.loads, *_filed(plan, steps)]
    width = len(str(10 * plan.shape.spacing))
    return {
        plan.spelt(f"{MODELS}{n * plan.shape.spacing:0{width}}_{name}.sql"): plan.spelt(f"{sql};\n")
        for n, (name, sql) in enumerate(files, 1)
    }


def _select(columns: Sequence[str], source: str, *clauses: str, distinct: bool = False) -> str:
    head = "SELECT" + " DISTINCT" * distinct
    return "\n".join([head, indent(",\n".join(columns), "  "), f"FROM {source}", *clauses])


def _named(expressions: dict[str, str]) -> list[str]:
    return [
        sql if sql.rpartition(".")[2] == f"{{{role}}}" else f"{sql} AS {{{role}}}"
        for role, sql in expressions.items()
    ]


def _where(filters: Sequence[str]) -> list[str]:
    return [f"{'  AND' if n else 'WHERE'} {test}" for n, test in enumerate(filters)]


def _preparing(plan: Plan, sketch: Sketch) -> Iterator[Step]:
    yield from sketch.before
    columns, clauses = _named(sketch.staged), _where(sketch.filters)
    yield Step("{staged}", _select(columns, sketch.source, *clauses, distinct=sketch.distinct))
    accounts, items = "{accounts}", "{items}"
    classes = [f"{{{role}}}" for role in ACCOUNT_TRAITS]
    if "account_list" in plan.shape.own_file:
        yield Step("{account_list}", _select(["{account}", *classes], accounts))
        accounts = "{account_list}"
    if "item_list" in plan.shape.own_file:
        yield Step("{item_list}", _select(["{item}", "{family}", "{price}"], items))
        items = "{item_list}"
    columns = ["r.{id}", "a.{account}", "r.{at}", "r.{quantity}"]
    columns += [f"r.{{{role}}}" for role in RECORD_TRAITS] + [f"a.{name}" for name in classes]
    clauses = [
        *sketch.owner_joins,
        f"JOIN {accounts} AS a ON a.{{account}} = {sketch.owner}",
        f"JOIN {items} AS i ON i.{{item}} = r.{{item}}",
        *sketch.joins,
        *_where(sketch.joined_filters),
    ]
    columns += ["i.{family}", *_named(sketch.joined)]
    yield Step("{enriched}", _select(columns, "{staged} AS r", *clauses))


def _rating(sketch: Sketch, rules: Sequence[Rule]) -> Iterator[Step]:
    """The base amount, a step for each stage that has rules, and each record's final amount."""
    stages, so_far = [], "{base}"
    for stage, own in groupby(sorted(rules, key=_precedence), lambda rule: rule.effect.kind.stage):
        name, write = stage.name.lower(), _sum if stage is Stage.ADJUSTED else _choice
        stages.append((name, f"{write(list(own), so_far)} AS {name}_{{a_unit}}"))
        so_far = f"{name}_{{a_unit}}"
    used = {role: sql for role, sql in WINDOWS.items() if f"{{{role}}}" in repr(stages)}
    columns = ["*", "{quantity} * {price} AS {base}", *_named(used)]
    yield Step(source := "{based}", _select(columns, "{enriched}"))
    for name, column in stages:
        yield Step(name, _select(["*", column], source))
        source = name
    net = so_far + " - {credit}" * ("credit" in sketch.joined)
    yield Step("{final}", _select(["{id}", "{account}", "{at}", f"{net} AS {{amount}}"], source))


def _precedence(rule: Rule) -> tuple[int, int]:
    kind, value = rule.effect
    return kind.stage, 0 if kind.stage is Stage.ADJUSTED else kind.strongest_first * value


def _test(rule: Rule) -> str:
    return " AND ".join(condition.sql for condition in rule.conditions)


def _sum(rules: Sequence[Rule], so_far: str) -> str:
    lines = [so_far]
    for rule in rules:
        term = rule.effect.kind.sql(rule.effect.value)
        sign, size = ("-", term[1:]) if term.startswith("-") else ("+", term)
        lines.append(f"  {sign} CASE WHEN {_test(rule)} THEN {size} ELSE 0 END")
    return "\n".join(lines) + "\n "


def _choice(rules: Sequence[Rule], so_far: str) -> str:
    cases = (f"  WHEN {_test(r)} THEN {r.effect.kind.sql(r.effect.value)}" for r in rules)
    return "\n".join(["CASE", *cases, "  ELSE {so_far}", "END"]).replace("{so_far}", so_far)


def _result(plan: Plan) -> Step:
    if plan.by_row:
        columns = ["{account}", "{id}", "date({at}) AS day", "{amount}"]
        return Step("{result}", _select(columns, "{final}"))
    totals = ["count(*) AS {count}", "sum({amount}) AS {amount}"]
    columns = ["{account}", f"{EXPRESSIONS['month']} AS month", *totals]
    return Step("{result}", _select(columns, "{final}", "GROUP BY {account}, month"))


def _report(name: str, key: str, figure: str) -> Step:
    return Step(name, _select([key, figure], "{final}", "GROUP BY 1"))


def _filed(plan: Plan, steps: Sequence[Step]) -> Iterator[Step]:
    """One statement for each step that has a file, with the steps before it as its CTEs."""
    filed = {"staged", "final", "result", *plan.shape.own_file}
    reports, waiting = [name for name, *_ in _REPORTS], []
    for name, sql in steps:
        if name[1:-1] not in filed and name not in reports:
            waiting.append(f"{name} AS (\n{indent(sql, '  ')}\n)")
            continue
        query = "WITH " + ",\n".join(waiting) + f"\n{sql}" if waiting else sql
        sort = "TABLE" if name[1:-1] in plan.shape.tables else "VIEW"
        yield Step(name, f"DROP {sort} IF EXISTS {name};\nCREATE {sort} {name} AS\n{query}")
        waiting = []
