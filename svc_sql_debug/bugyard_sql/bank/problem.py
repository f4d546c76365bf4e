"""What a problem is, whether built in or imported."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from bugyard_sql.bank.flaws import Flaw, Kind


class Case(NamedTuple):
    """A database and the parameters' values. With `reverse`, unordered scans run backwards."""

    database: str
    values: Mapping[str, Any]
    reverse: bool = False


@dataclass(frozen=True)
class Classification:
    """Calling code with exactly one flaw to name."""

    ddl: str
    statement: str
    code: str
    label: Kind
    load: Callable[[str], bytes]
    sample: Case
    """What probes run on. It has the indexes that `ddl` shows."""


@dataclass(frozen=True)
class Repair:
    """A broken query, and all that it takes to judge a corrected one."""

    ddl: str
    statement: str
    broken: str
    flaws: Sequence[Flaw]
    reference: str
    tie_broken: Sequence[str]
    """The reference with its ties sorted up and down, or nothing if it has no order."""
    load: Callable[[str], bytes]
    hidden: Sequence[Case]
    baseline: int
    """On how many hidden cases the broken query has the right rows."""
    shown: Sequence[Case]
    """Unscored cases for feedback and probes. The first exposes the broken query."""
    params: Sequence[str] = ()
    columns: Sequence[str] = ()
    """The result's columns in order. Without them, any order is right."""
    free_text: Sequence[str] = ()
    """The parameters that may hold any text."""
    gate: tuple[Case, int] | None = None
    """A large case, and how many times the reference's steps an answer may take on it."""
    is_review: bool = False

    @property
    def sample(self) -> Case:
        return self.shown[0]._replace(reverse=False)

    @property
    def kinds(self) -> frozenset[Kind]:
        return frozenset(flaw.kind for flaw in self.flaws)


Problem = Classification | Repair
