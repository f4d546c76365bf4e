"""A project, its bugs and its problems. Packs store these models, so only add optional fields."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any

from pydantic import BaseModel, Field

from bugyard_python.bank.masks import Mask, union
from bugyard_shared.splices import Splice, spliced

SITE = "/site"
"""Where a child finds the project's dependencies."""
WHOLE_MODULE = "<module>"
TEST_FILES = ("test_*.py", "*_test.py", "test.py", "tests.py")
_TEST_FOLDER = re.compile(r"(?i)_*(?:unit_?)?tests?_*")
Splices = Mapping[str, list[Splice]]


class Layout(BaseModel):
    path: list[str] = Field(description="The folders that modules are imported from.")
    options: dict[str, Any] = Field(description="The project's own pytest options.")

    def is_test_side(self, path: str) -> bool:
        """Whether a file is a test, or supports the tests."""
        file = PurePosixPath(path)
        # A pattern that takes every module says nothing of which ones are tests.
        own = (pattern for pattern in self.options.get("python_files", ()) if pattern != "*.py")
        return any(map(_TEST_FOLDER.fullmatch, file.parent.parts)) or any(
            map(file.match, [*TEST_FILES, "conftest.py", *own])
        )

    def is_source(self, path: str) -> bool:
        return path.endswith(".py") and not self.is_test_side(path)


class Unit(BaseModel):
    """A test function that can be cut out of its file, with every test that runs it."""

    path: str
    span: tuple[int, int]
    tests: Mask
    block: Mask = Field(0, description="In the first of a class of tests alone, all of theirs.")
    filler: str = Field("", description="What takes its place when all of those are cut.")


class Suite(BaseModel):
    """The tests that the importer kept. Everywhere else, a test is its position here."""

    layout: Layout
    tests: list[str]
    units: list[Unit]
    reach: dict[str, Mask] = Field(description="By `path::function`, the tests that it can affect.")
    untraced: Mask = Field(description="Tests that may reach anything.")
    cpu_seconds: float = Field(description="The limit for any run of them.")

    @property
    def everything(self) -> int:
        return (1 << len(self.tests)) - 1

    def reaching(self, functions: Iterable[str]) -> int:
        """The tests that a change to those functions can affect."""
        return self.untraced | union(
            self.everything if name.endswith(WHOLE_MODULE) else self.reach.get(name, 0)
            for name in functions
        )


class Bug(BaseModel):
    kind: str
    splices: dict[str, list[Splice]] = Field(description="What turns each right file into its own.")
    functions: list[str]
    report: str | None = None


class Study(BaseModel):
    """All that the importer learnt of a project, apart from its problems."""

    suite: Suite
    bugs: list[Bug]


class ProblemRecord(BaseModel):
    problem_id: str
    level: int = Field(ge=1, le=5)
    bugs: list[int] = Field(min_length=1, description="Positions in the study's.")
    checks: list[Mask] = Field(description="For each bug, the hidden tests that show it mended.")
    hidden: Mask
    failing: Mask = Field(description="The tests that fail at the start.")
    controls: dict[int, int] = Field(description="By altered test, the checks before its failure.")
    reported: list[int] = Field(description="The bugs whose reports are shown.")


@dataclass(frozen=True)
class Code:
    """A package as it was given, with no bug in it. Binary files are in `surrogateescape`."""

    name: str
    files: Mapping[str, str]
    site: Mapping[str, str]
    """Its dependencies' files, and its own metadata."""

    def with_splices(self, changes: Iterable[Splices]) -> dict[str, str]:
        """The text of each file that the changes touch. They must not overlap."""
        by_file: dict[str, list[Splice]] = defaultdict(list)
        for change in changes:
            for path, splices in change.items():
                by_file[path] += splices
        return {path: spliced(self.files[path], splices) for path, splices in by_file.items()}

    def without_tests(self, suite: Suite, hidden: int) -> dict[str, str]:
        """The text of each file that holds some of those tests, with them cut out."""
        return self.with_splices(
            {unit.path: [(*unit.span, "" if unit.block & ~hidden else unit.filler)]}
            for unit in suite.units
            if unit.tests & hidden
        )
