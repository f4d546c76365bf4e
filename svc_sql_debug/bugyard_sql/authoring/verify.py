"""Check schema files and write their problems: `python -m bugyard_sql.verify [NAME ...]`.

Without names it takes every schema whose problems are stale; `--all` takes every schema.
"""

import argparse
import asyncio
import json
from collections import Counter
from collections.abc import Sequence
from typing import Any

import apsw
from sqlglot.errors import SqlglotError

from bugyard_shared.sandbox.pool import Sandbox
from bugyard_shared.seeding import short_digest
from bugyard_shared.settings import SandboxSettings
from bugyard_sql.authoring.recipes import query_record
from bugyard_sql.authoring.study import study
from bugyard_sql.bank.catalogue import VERIFIED
from bugyard_sql.bank.data.schema import SCHEMAS, load_schema, schema_names
from bugyard_sql.bank.flaws import Kind
from bugyard_sql.runtime.connection import SQLITE_VERSION

_MIN_QUERIES, _MIN_LISTINGS, _MAX_DDL_CHARS = 10, 3, 2600
_EXPECTED_KINDS = (
    *(Kind.FUNCTION_ON_INDEX, Kind.CORRELATED_SUBQUERY, Kind.NOT_IN_NULL, Kind.FAN_OUT),
    *(Kind.OUTER_JOIN_FILTER, Kind.WINDOW_FRAME, Kind.MISSING_DISTINCT),
)


def source_digest(name: str) -> str:
    """Changes with the schema's file, with what the generator makes of it, and with SQLite."""
    text = (SCHEMAS / f"{name}.toml").read_text(encoding="utf-8")
    return short_digest(text, load_schema(name).rows("h0"), SQLITE_VERSION)


def is_stale(name: str) -> bool:
    path = VERIFIED / f"{name}.jsonl"
    return not path.exists() or source_digest(name) not in path.read_text("utf-8").split("\n")[0]


async def build(name: str, sandbox: Sandbox) -> tuple[dict[str, dict[str, Any]], list[str]]:
    """The records of a schema's sound queries, and what is wrong with the others."""
    schema, records, errors = load_schema(name), {}, []
    for query in schema.queries:
        try:
            records[query] = await query_record(await study(schema, query, sandbox))
        except (ValueError, SqlglotError) as error:
            errors.append(f"{query}: {error}")
    if len(schema.queries) < _MIN_QUERIES or len(schema.ddl) > _MAX_DDL_CHARS:
        errors.append(f"it needs {_MIN_QUERIES} queries and at most {_MAX_DDL_CHARS} bytes of DDL")
    return records, errors


def as_lines(name: str, records: dict[str, dict[str, Any]]) -> str:
    """A line for the schema, and one for each query."""
    lines = [{"digest": source_digest(name), "split": load_schema(name).split}]
    lines += [{"query": query} | record for query, record in records.items()]
    return "".join(json.dumps(line, separators=(",", ":")) + "\n" for line in lines)


def _notes(records: dict[str, dict[str, Any]]) -> list[str]:
    problems = [(query, p) for query, record in records.items() for p in record["problems"]]
    tasks = Counter(problem["id"].partition("/")[0] for _, problem in problems)
    kinds = {flaw[0] for _, problem in problems for flaw in problem.get("flaws", ())}
    listings = list(dict.fromkeys(query for query, problem in problems if "label" in problem))
    notes = [", ".join(f"{count} {task}" for task, count in sorted(tasks.items()))]
    if len(listings) <= _MIN_LISTINGS:
        notes.append(f"note: the only listings that carry all five labels are {listings}")
    return notes + [f"note: no {kind} problem" for kind in _EXPECTED_KINDS if kind not in kinds]


async def _verify(name: str, sandbox: Sandbox) -> bool:
    try:
        load_schema(name).rows("h0")
        records, errors = await build(name, sandbox)
    except (ValueError, OSError, apsw.Error) as error:
        records, errors = {}, [str(error)]
    print(
        f"{name}: " + "\n  ".join([*_notes(records), *(f"ERROR {e}" for e in errors)]), flush=True
    )
    if not errors:
        (VERIFIED / f"{name}.jsonl").write_text(as_lines(name, records), encoding="utf-8")
    return not errors


async def _verify_all(names: Sequence[str]) -> bool:
    for path in VERIFIED.glob("*.jsonl"):
        if path.stem not in schema_names():
            path.unlink()
    # One job runs many mutants, which takes long on a busy machine.
    settings = SandboxSettings.load(wall_limit_s=600)
    async with Sandbox("bugyard_sql.runtime.jobs", settings) as sandbox:
        return all([await _verify(name, sandbox) for name in names])


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m bugyard_sql.verify", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME")
    parser.add_argument("--all", action="store_true")
    options = parser.parse_args()
    names = options.names or [name for name in schema_names() if options.all or is_stale(name)]
    return 0 if asyncio.run(_verify_all(names)) else 1
