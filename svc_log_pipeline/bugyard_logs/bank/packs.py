"""The stored form of an imported problem."""

import base64
import json
import zlib
from typing import Any, Self

from pydantic import BaseModel, Field, model_validator

from bugyard_logs.bank.problem import Case, Problem


class StoredCase(BaseModel):
    line: str
    expected: dict[str, Any] | None
    """Null for a damaged line, on which not raising is enough."""


class StoredProblem(BaseModel):
    """A line of a pack's `problems.jsonl`."""

    problem_id: str
    output_spec: str
    parser: str
    broken_accuracy: float = Field(ge=0, lt=1)
    sample: list[StoredCase]
    spare: list[StoredCase]
    hidden: list[StoredCase]

    @model_validator(mode="after")
    def _can_be_scored(self) -> Self:
        if {case.expected is None for case in self.hidden} != {True, False}:
            raise ValueError("the hidden lines must include labelled and damaged ones")
        return self

    def problem(self) -> Problem:
        hidden = _cases(self.hidden)
        return Problem(
            story="This log's parser does not give what the pipeline needs. Repair it.",
            output_spec=self.output_spec,
            parser=self.parser,
            sample=_cases(self.sample),
            spare=_cases(self.spare),
            make_hidden=lambda: hidden,
            make_reference=lambda: _lookup_parser(hidden),
            broken_accuracy=self.broken_accuracy,
            imported=True,
        )


def _cases(stored: list[StoredCase]) -> list[Case]:
    return [Case(case.line, case.expected, case.expected is None) for case in stored]


def _lookup_parser(hidden: list[Case]) -> str:
    """Labels come without a parser, so a pack's solution looks each line up in them."""
    table = json.dumps({case.line: case.expected or {} for case in hidden})
    packed = base64.b64encode(zlib.compress(table.encode(), 9)).decode()
    return (
        "import base64\nimport json\nimport zlib\n\n"
        f'LABELS = json.loads(zlib.decompress(base64.b64decode("{packed}")))\n\n\n'
        "def parse(line: str) -> dict:\n    return LABELS.get(line, {})"
    )
