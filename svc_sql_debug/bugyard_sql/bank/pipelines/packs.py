"""The problems of an imported pipeline. These are stored formats: only add optional fields."""

from dataclasses import replace

from pydantic import BaseModel, Field, ValidationError

from bugyard_shared.contract import ProblemInfo
from bugyard_shared.errors import UnavailableError
from bugyard_shared.packs import Pack
from bugyard_sql.bank.packs import read_gzipped
from bugyard_sql.bank.pipelines.incident import Fault, Incident, Output

PIPELINE_FILE = "pipeline.json.gz"
_Checks = list[tuple[int, str, None]]


class StoredPipeline(BaseModel):
    """What all of a pack's problems share."""

    models: dict[str, str]
    documents: dict[str, str]
    """The rest of the workspace, apart from the trusted figures."""
    outputs: dict[str, list[str]]
    databases: list[str] = Field(min_length=2)
    """Gzipped databases in the pack's files. The first is the visible one."""


class StoredFault(BaseModel):
    kind: str
    alone: dict[str, str]
    checks: _Checks = Field(min_length=1)


class Record(BaseModel):
    problem_id: str
    broken: dict[str, str]
    """The models that differ from the right ones."""
    faults: list[StoredFault] = Field(min_length=1)
    failing: _Checks


class PipelinePack:
    def __init__(self, pack: Pack) -> None:
        self.pack = pack
        self._records = {record.problem_id: record for record in pack.parse(Record.model_validate)}
        if not (pack.folder / "files" / PIPELINE_FILE).is_file():
            raise pack.broken(f"files/{PIPELINE_FILE} is missing")
        self.infos = [
            ProblemInfo(
                problem_id=record.problem_id,
                task_id=pack.name,
                split=pack.split,
                difficulty="easy" if len(record.faults) == 1 else "medium",
                category=None,
                source=pack.name,
            )
            for record in self._records.values()
        ]

    def read(self) -> Incident:
        """The pipeline, as yet without faults or figures. Raises UnavailableError."""
        try:
            stored = StoredPipeline.model_validate_json(read_gzipped(self.pack, PIPELINE_FILE))
        except ValidationError as error:
            damaged = f"The pack '{self.pack.name}' has a damaged {PIPELINE_FILE}."
            raise UnavailableError(damaged) from error
        return Incident(
            statement="",
            files=stored.documents | stored.models,
            right=stored.models,
            outputs=[Output(name, columns) for name, columns in stored.outputs.items()],
            databases=[read_gzipped(self.pack, name) for name in stored.databases],
        )

    def with_faults(self, sound: Incident, problem_id: str) -> Incident:
        record = self._records[problem_id]
        places = "one place" if len(record.faults) == 1 else f"{len(record.faults)} places"
        return replace(
            sound,
            statement=f"This pipeline gave the trusted figures until its SQL was changed in "
            f"{places}, each time in one condition, join, expression or clause. Mend it.",
            files={**sound.files, **record.broken},
            faults=[Fault(f.kind, f.alone, frozenset(f.checks)) for f in record.faults],
            failing=frozenset(record.failing),
        )
