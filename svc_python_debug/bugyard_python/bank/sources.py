"""The files under `bank/programs/`: their specifications, listings and generated cases."""

import ast
import importlib
import marshal
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from bugyard_python.bank.cases import Case, pack
from bugyard_python.bank.listing import excerpt, excerpt_as
from bugyard_python.bank.program import Bug, InputMaker, Program
from bugyard_python.runtime.values import Outcome, encode, encode_error
from bugyard_shared.contract import Split
from bugyard_shared.sandbox.answers.definitions import reached, statements
from bugyard_shared.seeding import rng_for, short_digest, stable_hash

PROGRAMS = Path(__file__).parent / "programs"


@dataclass(frozen=True)
class Source:
    """One program's file. Nothing is imported until `program` is asked for."""

    path: Path

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def text(self) -> str:
        return self.path.read_text(encoding="utf-8")

    @property
    def digest(self) -> str:
        return short_digest(self.text)

    @property
    def program(self) -> Program:
        program: Program = self._module().PROGRAM
        return program

    @property
    def specification(self) -> str:
        return str(self._module().__doc__).strip()

    def _module(self) -> Any:
        topic = self.path.parent.name
        return importlib.import_module(f"bugyard_python.bank.programs.{topic}.{self.name}")

    def listing(self) -> str:
        """The reference, as it is shown."""
        return excerpt(self.text, self.name)

    def slow_listing(self) -> str | None:
        """The slow version, under the entry's name."""
        if not (slow := self.program.slow):
            return None
        return excerpt_as(self.text, slow.entry.__name__, self.name)

    def with_bug(self, bug: Bug) -> str:
        """The listing with one of the program's own bugs. Raises ValueError if it does not fit."""
        text = self.text
        body = statements(ast.parse(text))
        names = reached(body, [self.name])
        nodes = [statement.node for statement in body if statement.binds & names]
        lines = {n for node in nodes for n in range(node.lineno, (node.end_lineno or 0) + 1)}
        places = [
            found
            for found in re.finditer(re.escape(bug.old), text)
            if text.count("\n", 0, found.start()) + 1 in lines
        ]
        if len(places) != 1:
            raise ValueError(f"its old text occurs {len(places)} times in the reference")
        try:
            return excerpt(text[: places[0].start()] + bug.new + text[places[0].end() :], self.name)
        except SyntaxError as error:
            raise ValueError(f"it leaves a syntax error: {error.msg}") from error

    def case(self, draw: int | str, make_input: InputMaker | None = None) -> Case:
        """The generator's input for a draw, with the reference's outcome."""
        program = self.program
        packed = pack((make_input or program.make_input)(rng_for(self.name, draw)))
        return Case(packed, outcome_of(program.entry, packed))


def outcome_of(function: Callable[..., Any], packed: bytes) -> Outcome:
    """Call code of our own, in this process."""
    try:
        return encode(function(*marshal.loads(packed)))
    except Exception as error:  # noqa: BLE001 - raising is an outcome like any other
        return encode_error(error)


@cache
def all_sources() -> dict[str, Source]:
    paths = sorted(PROGRAMS.glob("*/[!_]*.py"), key=lambda path: path.stem)
    return {path.stem: Source(path) for path in paths}


def split_of(name: str) -> Split:
    """A program's split follows from its name alone, so adding others never moves it."""
    place = stable_hash("split", name) % 100
    return "test" if place < 16 else "validation" if place < 28 else "train"
