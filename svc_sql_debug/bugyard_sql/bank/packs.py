"""The problems of an imported pack. `Record` is a stored format: only add optional fields."""

import gzip
import zlib
from functools import lru_cache, partial
from itertools import chain, repeat
from pathlib import Path
from typing import Self

from pydantic import BaseModel, Field, model_validator

from bugyard_shared.contract import ProblemInfo
from bugyard_shared.errors import BadInputError, UnavailableError
from bugyard_shared.packs import Pack
from bugyard_sql.bank.flaws import Flaw, Kind
from bugyard_sql.bank.problem import Case, Repair
from bugyard_sql.fields import Value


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
    evidence: str = ""
    values: list[dict[str, Value]] = []
    """The parameters' values for each hidden and then each shown database, if there are any."""

    @model_validator(mode="after")
    def _breaks_something(self) -> Self:
        if not 0 <= self.baseline < len(self.hidden):
            raise ValueError("baseline must be less than the number of hidden databases")
        if len(self.values) not in (0, len(self.hidden) + len(self.shown)):
            raise ValueError("values must have an entry for each database")
        return self


class PackBank:
    def __init__(self, pack: Pack) -> None:
        self.pack = pack
        self._read = lru_cache(maxsize=64)(partial(read_gzipped, pack))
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
        values = chain(record.values, repeat({}))
        cases = [Case(name, next(values), back) for name, back in (*record.hidden, *record.shown)]
        return Repair(
            ddl=record.ddl,
            statement=f"{record.question}\n\n{record.evidence}".strip(),
            broken=record.broken,
            flaws=[Flaw(record.flaw)] if record.flaw else [],
            reference=record.reference,
            tie_broken=record.tie_broken,
            load=self._read,
            hidden=cases[: len(record.hidden)],
            baseline=record.baseline,
            shown=cases[len(record.hidden) :],
            params=list(cases[0].values),
        )


def _checked(folder: Path, fields: dict[str, object]) -> Record:
    record = Record.model_validate(fields)
    for name, _ in (*record.hidden, *record.shown):
        if not (folder / "files" / name).is_file():
            raise ValueError(f"files/{name} is missing")
    return record


def read_gzipped(pack: Pack, name: str) -> bytes:
    try:
        return gzip.decompress(pack.read_file(name))
    except (BadInputError, OSError, EOFError, zlib.error) as error:
        raise UnavailableError(f"The pack '{pack.name}' has a damaged {name}.") from error
