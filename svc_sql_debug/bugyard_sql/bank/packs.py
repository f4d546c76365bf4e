"""The problems of an imported pack. `Record` is a stored format: only add optional fields."""

import gzip
import zlib
from functools import lru_cache, partial
from pathlib import Path
from typing import Self

from pydantic import BaseModel, Field, model_validator

from bugyard_shared.contract import ProblemInfo
from bugyard_shared.errors import BadInputError, UnavailableError
from bugyard_shared.packs import Pack
from bugyard_sql.bank.flaws import Flaw, Kind
from bugyard_sql.bank.problem import Case, Repair


class Record(BaseModel):
    problem_id: str
    db_id: str
    ddl: str
    question: str
    reference: str
    tie_broken: list[str]
    broken: str
    flaw: Kind | None
    """The injected flaw, or None if the user gave the broken query."""
    hidden: list[tuple[str, bool]] = Field(min_length=1)
    """Gzipped databases in the pack's files, each with whether unordered scans run backwards."""
    shown: list[tuple[str, bool]] = Field(min_length=1)
    baseline: int

    @model_validator(mode="after")
    def _breaks_something(self) -> Self:
        if not 0 <= self.baseline < len(self.hidden):
            raise ValueError("baseline must be less than the number of hidden databases")
        return self


class PackBank:
    def __init__(self, pack: Pack) -> None:
        self.pack = pack
        self._read = lru_cache(maxsize=64)(partial(_read_database, pack))
        self._records = {r.problem_id: r for r in pack.parse(partial(_checked, pack.folder))}
        self.infos = [
            ProblemInfo(
                problem_id=record.problem_id,
                task_id=pack.name,
                split=pack.split,
                difficulty="medium",
                category=record.flaw,
                source=record.db_id,
            )
            for record in self._records.values()
        ]

    def problem(self, problem_id: str) -> Repair:
        record = self._records[problem_id]
        return Repair(
            ddl=record.ddl,
            statement=record.question,
            broken=record.broken,
            flaws=[Flaw(record.flaw)] if record.flaw else [],
            reference=record.reference,
            tie_broken=record.tie_broken,
            load=self._read,
            hidden=[Case(name, {}, reverse) for name, reverse in record.hidden],
            baseline=record.baseline,
            shown=[Case(name, {}, reverse) for name, reverse in record.shown],
        )


def _checked(folder: Path, fields: dict[str, object]) -> Record:
    record = Record.model_validate(fields)
    for name, _ in (*record.hidden, *record.shown):
        if not (folder / "files" / name).is_file():
            raise ValueError(f"files/{name} is missing")
    return record


def _read_database(pack: Pack, name: str) -> bytes:
    try:
        return gzip.decompress(pack.read_file(name))
    except (BadInputError, OSError, EOFError, zlib.error) as error:
        raise UnavailableError(f"The pack '{pack.name}' has a damaged {name}.") from error
