"""What a pipeline problem is, whether generated or imported."""

import csv
import io
from base64 import b64decode, b64encode
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from bugyard_sql.runtime.connection import Row

MODELS, DATA, TRUSTED, SCHEMA = "models/", "data/", "trusted/", "schema.sql"
VISIBLE = 0
"""The position of the database that the model may see."""
Files = Mapping[str, str]
Figures = Mapping[str, Sequence[Row]]
"""The rows of each of a pipeline's outputs, on one database."""
Check = tuple[int, str, Any]
"""A database's position, an output, and the key whose rows are compared; None for all rows."""


class Output(NamedTuple):
    """A table or view that a pipeline must leave behind."""

    name: str
    columns: Sequence[str]
    keyed: bool = False
    """Whether each value of the first column is a check of its own."""

    @property
    def trusted(self) -> str:
        return f"trusted_{self.name}"


class Fault(NamedTuple):
    kind: str
    alone: Files
    """The models that differ from the right ones when this is the only fault."""
    checks: frozenset[Check]
    """The hidden checks that show whether it is mended."""


@dataclass(frozen=True)
class Incident:
    statement: str
    files: Files
    """The workspace as the model finds it."""
    right: Files
    """The models without any fault."""
    outputs: Sequence[Output]
    databases: Sequence[bytes]
    expected: Sequence[Figures] = ()
    faults: Sequence[Fault] = ()
    failing: frozenset[Check] = frozenset()
    """The checks that fail at the start."""
    steps: int = 0
    """The most that the right models take on one database."""

    def as_record(self) -> dict[str, Any]:
        """As JSON takes it, to leave the child that generated it."""
        return vars(self) | {
            "databases": [b64encode(image).decode() for image in self.databases],
            "faults": [(kind, alone, sorted(checks)) for kind, alone, checks in self.faults],
            "failing": sorted(self.failing),
        }

    @classmethod
    def from_record(cls, record: dict[str, Any]) -> Self:
        restored: dict[str, Any] = {
            "outputs": [Output(*output) for output in record["outputs"]],
            "databases": list(map(b64decode, record["databases"])),
            "expected": list(map(as_figures, record["expected"])),
            "faults": [Fault(kind, alone, _checks(own)) for kind, alone, own in record["faults"]],
            "failing": _checks(record["failing"]),
        }
        return cls(**record | restored)


def is_model(path: str) -> bool:
    return path.startswith(MODELS) and path.lower().endswith(".sql")


def csv_file(folder: str, table: str, columns: Sequence[str], rows: Iterable[Row]) -> Files:
    """A table as a file to view and search. NULL is an empty field."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([columns, *rows])
    name = "".join(char if char.isalnum() else "_" for char in table)
    return {f"{folder}{name}.csv": text.getvalue()}


def as_figures(tables: Mapping[str, Sequence[Sequence[Any]]]) -> Figures:
    """Rows that have come through JSON."""
    return {name: list(map(tuple, rows)) for name, rows in tables.items()}


def _checks(checks: Iterable[Sequence[Any]]) -> frozenset[Check]:
    return frozenset((database, output, key) for database, output, key in checks)
