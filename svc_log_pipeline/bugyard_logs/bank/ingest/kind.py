"""What a kind of fault declares.

Its texts are templates for `string.Template`. They may use the words of `Names`, and `$field`,
`$n` and `$where` (in a note) or `$scope` (in code).
"""

import importlib
import pkgutil
import textwrap
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from bugyard_logs.bank.ingest import faults
from bugyard_logs.bank.ingest.formats import Format
from bugyard_logs.bank.ingest.names import Names, Record

FLEET_SHAPES = ("host", "version", "host days", "version days", "host version")


class Stage(IntEnum):
    """Fixes apply by stage, and within one by `rank`."""

    LINES = 1
    """A drift in the text. Its fix needs no scope, and changes nothing where it is absent."""
    RECORDS = 2
    """Likewise, in the values."""
    SCOPED = 3
    """A drift whose fix has to name its scope."""
    RULES = 4
    """A rule of the old system. The logs do not show it."""


class Drifting(NamedTuple):
    """What a drift is given besides its records or lines."""

    names: Names
    format: Format
    field: str
    n: int


@dataclass(frozen=True, eq=False)
class Kind:
    stage: Stage
    rank: int
    summary: str
    """What the statement says that there can be. N stands for its number."""
    note: str
    """What a README says of one, in enough detail to write the fix."""
    step: tuple[str, str] | None = None
    """The name and body of a function from `records` to records, which joins the `STEPS`."""
    edits: Sequence[tuple[str, str]] = ()
    """Replacements in the package. A function in `definition` goes in the first one's file."""
    definition: str = ""
    imports: str = ""
    """What its step needs from `datetime`."""
    numbers: Mapping[str, Sequence[int]] = field(default_factory=lambda: {"": (0,)})
    """The fields that it may act on (`amount`, `duration`, or empty), with their values of `$n`."""
    shapes: Sequence[str] = ()
    """Its scopes, from `host`, `version`, `label`, `days` and `until`. Empty allows any."""
    distort: Callable[[list[Record], Drifting], None] | None = None
    """Changes the records in its scope, in the order of time, into what is logged."""
    rewrite: Callable[[list[str], list[Record], Drifting], list[str]] | None = None
    """Given one file's lines in its scope, and their records, the text that stands for each."""
    suffix: str = ""
    """Added to the name of the file that the lines in its scope go to."""
    lookalikes: Sequence[str] = ()
    """Kinds that scant evidence would not tell it from."""
    needs: str = ""
    """A kind that the package must already know, or `meter`."""
    slot: str = ""
    """Two kinds in one slot never meet in a problem."""
    may_be_known: bool = False
    """Its fix commutes with every earlier one, so a package may start with it."""
    is_misplaced: bool = False
    """The broken package has its step, but before all others."""
    is_daily: bool = False
    """Its effect on an event depends on the others of that account and day."""
    is_threshold: bool = False
    """Only the values on either side of `$n` bound it."""
    moves_events: bool = False

    @property
    def order(self) -> tuple[int, int]:
        return self.stage, self.rank

    @property
    def is_scoped(self) -> bool:
        return self.stage >= Stage.SCOPED


def each(statements: str, test: str = "$scope") -> str:
    """The body of a step that changes the records that pass `test`."""
    changes = textwrap.indent(statements, " " * 8)
    return f"for record in records:\n    if {test}:\n{changes}\n    yield record"


def daily(statements: str) -> str:
    """The body of a step that goes through each account's day. `so_far[key]` starts at 0."""
    changes = textwrap.indent(statements, " " * 8)
    return (
        "so_far = {}\n"
        'for record in sorted(records, key=lambda record: record["time"]):\n'
        "    if $scope:\n"
        '        key = record["time"].date(), record["$account"]\n'
        "        so_far.setdefault(key, 0)\n"
        f"{changes}\n"
        "    yield record"
    )


def before_joining(function: str) -> list[tuple[str, str]]:
    """The edits that pass all lines through a function before they are joined into entries."""
    return [("    entry = None\n", f"    lines = {function}(lines)\n    entry = None\n")]


def after_splitting(statements: str) -> list[tuple[str, str]]:
    """The edits that change an entry's `fields` before they are read."""
    start = "        record = {\n"
    return [(start, f"{textwrap.indent(statements, ' ' * 8)}\n{start}")]


def one_in(count: int, record: Record) -> bool:
    """Picks records without a pattern, and the same ones each time."""
    return int(record["id"], 16) // 7 % count == 0


@cache
def all_kinds() -> Mapping[str, Kind]:
    """By name, in the order in which their fixes apply."""
    names = sorted(module.name for module in pkgutil.iter_modules(faults.__path__))
    kinds = {name: importlib.import_module(f"{faults.__name__}.{name}").KIND for name in names}
    return dict(sorted(kinds.items(), key=lambda it: it[1].order))
