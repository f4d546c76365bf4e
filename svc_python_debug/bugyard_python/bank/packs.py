"""An imported problem, as a pack stores it. Values are in the form that `values.encode` gives."""

import json
from typing import Any

from pydantic import BaseModel, field_validator

from bugyard_python.bank.cases import Case
from bugyard_python.bank.problem import Problem
from bugyard_python.runtime.values import ABSOLUTE_TOLERANCE, decode


class StoredCase(BaseModel):
    arguments: list[Any]
    expected: Any
    is_extra: bool = False

    @field_validator("arguments")
    @classmethod
    def _is_plain(cls, arguments: list[Any]) -> list[Any]:
        decode(arguments)
        return arguments

    def case(self) -> Case:
        return Case.of(decode(self.arguments), self.expected, self.is_extra)

    @property
    def has_plain_result(self) -> bool:
        return '{"object":' not in json.dumps(self.expected)


class StoredProblem(BaseModel):
    problem_id: str
    source: str
    entry_point: str
    description: str
    solution: str
    buggy: str
    category: str | None = None
    hidden: list[StoredCase]
    passed: int = 0
    shown: list[StoredCase] = []
    symptoms: list[str] = []
    waived: list[str] = []
    tests: str | None = None
    keeps_arguments: bool = False
    any_order: bool = False
    tolerance: float = ABSOLUTE_TOLERANCE

    @field_validator("hidden")
    @classmethod
    def _has_cases(cls, hidden: list[StoredCase]) -> list[StoredCase]:
        if not hidden:
            raise ValueError("a problem needs a hidden case")
        return hidden

    def problem(self) -> Problem:
        return Problem(
            function_name=self.entry_point,
            description=self.description,
            code=self.buggy,
            solution=self.solution,
            category=self.category,
            hidden=[stored.case() for stored in self.hidden],
            passed=self.passed,
            shown=[stored.case() for stored in self.shown],
            symptoms=self.symptoms,
            waived=self.waived,
            tests=self.tests,
            keeps_arguments=self.keeps_arguments,
            any_order=self.any_order,
            tolerance=self.tolerance,
        )
