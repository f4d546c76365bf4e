"""The two sorts of fault: a quirk of the data that is mishandled, and a rule that is missing."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from enum import IntEnum
from random import Random

from bugyard_sql.authoring.pipelines.records import Column, Facts, Record, Tables
from bugyard_sql.authoring.pipelines.sketch import Sketch


@dataclass(frozen=True, eq=False)
class Quirk:
    """Something about the raw tables that a pipeline must allow for. No record has two."""

    name: str
    note: str
    """What the README says. Here and in SQL, `{role}` is a name and `{a_record}` a noun."""
    shape: Callable[[Sketch, bool], None]
    """Writes its handling into a pipeline: the right one, or one that lacks the knowledge."""
    spoil: Callable[[Record, int, Random], None]
    """Gives a record the quirk. The number counts up, so that variants can take turns."""
    names: Mapping[str, str] = field(default_factory=dict)
    """The names that each of its own roles may have, as `one|another`."""
    columns: Mapping[str, Sequence[Column]] = field(default_factory=dict)
    """What it adds to each table. A new table without columns has those of the feed."""
    sign: str = "SELECT 1"
    """A query that has rows where tables with those names show the quirk."""
    evident: bool = False
    """Whether the data alone shows it, so that the README need not."""
    owns: str = ""
    """Quirks that own the same thing would mask each other, so a problem has only one."""
    is_outermost: bool = False
    """Whether its SQL goes around what other quirks make of the same column."""
    moment: Callable[[datetime, Random], datetime] | None = None
    """Moves a record's time, within its month, to where the quirk matters."""
    finish: Callable[[Tables], None] | None = None
    """Rearranges the tables, once all rows are in."""


class Stage(IntEnum):
    """The order in which rules apply. Each later stage is a column named after it."""

    ADJUSTED = 0
    FLOORED = 1
    CAPPED = 2
    LEVIED = 3
    ROUNDED = 4
    WAIVED = 5


@dataclass(frozen=True, eq=False)
class RuleKind:
    """What a rule can do to a record's amount, given one number."""

    name: str
    summary: str
    """The kind, with the numbers that it can have, for the statement."""
    stage: Stage
    values: Sequence[int]
    apply: Callable[[int, int, Facts], int]
    """From the amount so far, the number and the record, the new amount."""
    sql: Callable[[int], str]
    """At the first stage a term to add. Later, the new amount from the one `{so_far}`."""
    words: Callable[[int], str]
    level: int = 1
    """The first level that has it."""
    most: int = 6
    """How many a problem may have. It is 1 where the order of two would matter."""
    weight: int = 2
    """How often it is drawn."""
    strongest_first: int = 1
    """The sign that sorts its numbers so that the first one that fits is the one that counts."""


def divided(number: int, divisor: int) -> int:
    """As SQLite divides integers: towards zero."""
    return number // divisor if number >= 0 else -(-number // divisor)


def both_signs(values: range) -> list[int]:
    return [sign * value for value in values for sign in (1, -1)]
