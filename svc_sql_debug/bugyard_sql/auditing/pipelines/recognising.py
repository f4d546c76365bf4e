"""Reading a generated workspace as its player sees it: names, quirks, records and rules."""

import csv
import io
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

import apsw

from bugyard_sql.authoring.pipelines.catalogue import QUIRKS, RULE_KINDS
from bugyard_sql.authoring.pipelines.kinds import Quirk
from bugyard_sql.authoring.pipelines.models import WINDOWS, models
from bugyard_sql.authoring.pipelines.plan import BASE_TABLES, STEP_NAMES, Plan, Shape
from bugyard_sql.authoring.pipelines.records import ACCOUNT_TRAITS, RECORD_TRAITS, Facts
from bugyard_sql.authoring.pipelines.rules import EXPRESSIONS, Condition, Rule, effects_of
from bugyard_sql.bank.data.layout import read_layout
from bugyard_sql.bank.pipelines.incident import DATA, SCHEMA, TRUSTED, Files
from bugyard_sql.runtime.connection import opened

CATEGORIES = (*RECORD_TRAITS, *ACCOUNT_TRAITS, "family")


def tables_in(files: Files, folder: str) -> dict[str, list[list[str]]]:
    """Each CSV file's rows, with the header first."""
    return {
        path.removeprefix(folder).removesuffix(".csv"): list(csv.reader(io.StringIO(text)))
        for path, text in files.items()
        if path.startswith(folder)
    }


def recognise(files: Files) -> tuple[Plan, list[Facts]]:
    """A plan that allows for every quirk that the tables show, and the records that count."""
    with opened() as db:
        db.execute(files[SCHEMA])
        for table, (header, *rows) in tables_in(files, DATA).items():
            values = ([cell or None for cell in row] for row in rows)
            db.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * len(header))})", values)
        [(result, (header, *_))] = tables_in(files, TRUSTED).items()
        names = _base_names(db) | {"result": result, "count": header[2], "amount": header[3]}
        noun = re.search(r"within their (\w+)", " ".join(files["README.md"].split()))
        names |= {"a_account": noun[1] if noun else "", "a_unit": "amount"}
        quirks = _quirks(db, set(re.findall(r"\w+", files[SCHEMA])), names)
        plan = Plan(names, quirks, by_row="day" in header)
        return plan, _facts(db, plan)


def _base_names(db: apsw.Connection) -> dict[str, str]:
    """The first three tables, and their first columns, play the same parts in every theme."""
    names = {role: f"own_{role}" for role in STEP_NAMES}
    for (role, columns), table in zip(BASE_TABLES.items(), read_layout(db).values(), strict=False):
        names[role] = table.name
        names |= {ours.role: its.name for ours, its in zip(columns, table.columns, strict=False)}
    return names


def _quirks(db: apsw.Connection, words: set[str], names: dict[str, str]) -> list[Quirk]:
    """Adds their names. Of two that explain the same thing, one with columns of its own wins."""
    found: dict[str, Quirk] = {}
    for quirk in sorted(QUIRKS, key=lambda quirk: -len(quirk.names)):
        own = {
            r: name for r, some in quirk.names.items() for name in some.split("|") if name in words
        }
        if (
            len(own) == len(quirk.names)
            and db.execute(quirk.sign.format_map(names | own)).fetchall()
        ):
            found.setdefault(quirk.owns or quirk.name, quirk)
            names |= own
    return [quirk for quirk in QUIRKS if quirk in found.values()]


def _facts(db: apsw.Connection, plan: Plan) -> list[Facts]:
    db.execute("".join(models(replace(plan, shape=Shape(frozenset({"enriched"})))).values()))
    wanted = {role: f"{{{role}}}" for role in (*CATEGORIES, "account", "quantity", "price")}
    wanted |= EXPRESSIONS | WINDOWS | {"base": "{quantity} * {price}"}
    wanted["credit"] = "{credit}" if "credit" in plan.names else "0"
    rows = db.execute(plan.spelt(f"SELECT {', '.join(wanted.values())} FROM {{enriched}}"))
    return [dict(zip(wanted, row, strict=True)) for row in rows]


def written_rules(readme: str, plan: Plan, conditions: Sequence[Condition]) -> list[Rule]:
    tests = {plan.spelt(condition.words): condition for condition in conditions}
    effects = {plan.spelt(e.kind.words(e.value)): e for e in effects_of(RULE_KINDS)}
    return [
        Rule(effects[then], tuple(tests[words] for words in when.split(" and ")))
        for when, then in re.findall(r"^- When (.*): (.*)\.$", readme, re.M)
    ]


def trusted_totals(files: Files) -> Mapping[tuple[int, str], int]:
    [(_, *rows)] = tables_in(files, TRUSTED).values()
    return {(int(account), month): int(total) for account, month, _, total in rows}
