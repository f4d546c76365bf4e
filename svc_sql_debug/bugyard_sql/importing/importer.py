"""`bugyard import sql`: Spider's or BIRD's records and databases as a pack."""

from pathlib import Path
from typing import Any

import apsw
from sqlglot.errors import SqlglotError

from bugyard_shared.caching import Cache
from bugyard_shared.errors import BadInputError
from bugyard_shared.packs import Imported
from bugyard_shared.records import read_records, unused_fields
from bugyard_shared.sandbox.pool import Sandbox
from bugyard_sql.bank.packs import Record
from bugyard_sql.importing.parameters import read_parameters, with_names
from bugyard_sql.importing.records import Made, make_problems
from bugyard_sql.importing.sources import Source, find_database, read_source

_REQUIRED, _OPTIONAL_TEXT = ("db_id", "question", "query"), ("broken", "evidence")
_FIELDS = (*_REQUIRED, *_OPTIONAL_TEXT, "id", "params")
_OTHER_NAMES = {"sql": "query", "question_id": "id", "parameters": "params"}
_SOURCES_KEPT = 8


async def import_file(path: Path, name: str, sandbox: Sandbox, *, databases: Path) -> Imported:
    """Raises BadInputError for a file or folder that cannot be used at all."""
    records, unused = zip(*map(_sorted_out, read_records(path)), strict=True)
    if not databases.is_dir():
        raise BadInputError(f"The folder {databases} does not exist. Check --databases.")
    if all(map(_lacking, records)):
        raise BadInputError(f"{path} does not hold SQL records: {_lacking(records[0])}.")
    importer = _Importer(name, databases, sandbox)
    importer.imported.warnings += unused_fields(unused)
    for position, record in enumerate(records):
        label = str(position if record.get("id") in (None, "") else record["id"])
        try:
            await importer.add(label, record)
        except (ValueError, apsw.Error, SqlglotError, RecursionError) as error:
            importer.imported.left_out.append((label, str(error)))
    return importer.imported


def _sorted_out(given: dict[str, Any]) -> tuple[dict[str, Any], list[str]]:
    """The fields that are used, under their usual names, and the names of the others."""
    record, unused = {}, []
    # Spider has `sql` beside `query`, for a parsed form. So a usual name comes before another.
    for key in sorted(given, key=lambda key: key.strip().lower() in _OTHER_NAMES):
        field = _OTHER_NAMES.get(key.strip().lower(), key.strip().lower())
        if field in _FIELDS and field not in record:
            record[field] = given[key]
        else:
            unused.append(key)
    return record, unused


def _lacking(record: dict[str, Any]) -> str:
    for key in _REQUIRED:
        if not (isinstance(record.get(key), str) and record[key].strip()):
            return f"a record needs the text field '{key}'"
    wrong = (key for key in _OPTIONAL_TEXT if not isinstance(record.get(key) or "", str))
    return next((f"'{key}' must be text" for key in wrong), "")


class _Importer:
    def __init__(self, name: str, databases: Path, sandbox: Sandbox) -> None:
        self.imported = Imported()
        self._name, self._databases, self._sandbox = name, databases, sandbox
        self._sources = Cache[str, Source](_SOURCES_KEPT)
        self._made: dict[str, Made] = {}
        self._ids: set[str] = set()

    async def _source(self, db_id: str) -> Source:
        path = find_database(self._databases, db_id)
        return await self._sources.get(db_id, lambda: read_source(path, self._sandbox))

    async def add(self, label: str, record: dict[str, Any]) -> None:
        if reason := _lacking(record):
            raise ValueError(reason)
        db_id, question, sql = (record[key].strip() for key in _REQUIRED)
        broken, evidence = ((record.get(key) or "").strip() for key in _OPTIONAL_TEXT)
        values, source = read_parameters(record.get("params")), await self._source(db_id)
        sql = with_names(sql, list(values[0]))
        if (key := repr([db_id, sql, broken, values])) not in self._made:
            self._made[key] = await make_problems(source, sql, broken, values, self._sandbox)
        made, base = self._made[key], f"{self._name}/{label}"
        ids = [base] if broken else [f"{base}/{k}" for k in range(len(made.problems))]
        if not self._ids.isdisjoint([base, *ids]):
            raise ValueError("an earlier record has the same id")
        self._ids.update([base, *ids])
        shared = {"db_id": db_id, "ddl": source.ddl, "question": question, "evidence": evidence}
        for problem_id, fields in zip(ids, made.problems, strict=True):
            own = Record.model_validate(shared | fields | {"problem_id": problem_id})
            self.imported.problems.append(own.model_dump(mode="json", exclude_defaults=True))
        self.imported.files |= made.files
        self.imported.warnings += [(label, warning) for warning in made.warnings]
        self.imported.kept += 1
