"""`bugyard import sql`: Spider's records and databases as a pack."""

from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import apsw
from sqlglot.errors import SqlglotError

from bugyard_shared.errors import BadInputError
from bugyard_shared.packs import Imported
from bugyard_shared.records import read_records
from bugyard_shared.sandbox.pool import Sandbox
from bugyard_sql.bank.packs import Record
from bugyard_sql.importing.records import Made, make_problems
from bugyard_sql.importing.sources import read_source

_REQUIRED = ("db_id", "question", "query")


async def import_file(path: Path, name: str, sandbox: Sandbox, *, databases: Path) -> Imported:
    """Raises BadInputError for a file or folder that cannot be used at all."""
    records = [{key.strip().lower(): v for key, v in r.items()} for r in read_records(path)]
    if not databases.is_dir():
        raise BadInputError(f"The folder {databases} does not exist. Check --databases.")
    if all(map(_lacking, records)):
        raise BadInputError(f"{path} does not hold SQL records: {_lacking(records[0])}.")
    importer = _Importer(name, databases, sandbox)
    for position, record in enumerate(records):
        label = str(position if record.get("id") in (None, "") else record["id"])
        try:
            await importer.add(label, record)
        except (ValueError, apsw.Error, SqlglotError, RecursionError) as error:
            importer.imported.left_out.append((label, str(error)))
    return importer.imported


def _lacking(record: dict[str, Any]) -> str:
    for key in _REQUIRED:
        if not (isinstance(record.get(key), str) and record[key].strip()):
            return f"a record needs the text field '{key}'"
    return "" if isinstance(record.get("broken") or "", str) else "'broken' must be text"


class _Importer:
    def __init__(self, name: str, databases: Path, sandbox: Sandbox) -> None:
        self.imported = Imported()
        self._name, self._sandbox = name, sandbox
        self._source = lru_cache(maxsize=8)(partial(read_source, databases))
        self._made: dict[tuple[str, str, str | None], Made] = {}
        self._ids: set[str] = set()

    async def add(self, label: str, record: dict[str, Any]) -> None:
        if reason := _lacking(record):
            raise ValueError(reason)
        db_id, question, sql = (record[key].strip() for key in _REQUIRED)
        broken, source = (record.get("broken") or "").strip() or None, self._source(db_id)
        if (key := (db_id, sql, broken)) not in self._made:
            self._made[key] = await make_problems(source, sql, broken, self._sandbox)
        made, base = self._made[key], f"{self._name}/{label}"
        ids = [base] if broken else [f"{base}/{k}" for k in range(len(made.problems))]
        if not self._ids.isdisjoint([base, *ids]):
            raise ValueError("an earlier record has the same id")
        self._ids.update([base, *ids])
        for problem_id, fields in zip(ids, made.problems, strict=True):
            own = Record(
                problem_id=problem_id, db_id=db_id, ddl=source.ddl, question=question, **fields
            )
            self.imported.problems.append(own.model_dump(mode="json"))
        self.imported.files |= made.files
        self.imported.warnings += [(label, warning) for warning in made.warnings]
        self.imported.kept += 1
