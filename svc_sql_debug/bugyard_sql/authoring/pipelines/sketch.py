"""The places in a pipeline where the handling of a quirk goes. Names are still `{role}`."""

from dataclasses import dataclass, field
from typing import NamedTuple

from bugyard_sql.authoring.pipelines.records import RECORD_TRAITS

_STAGED = ("id", "account", "item", "at", "quantity", *RECORD_TRAITS)


class Step(NamedTuple):
    name: str
    sql: str


@dataclass
class Sketch:
    loads: list[Step] = field(default_factory=list)
    """Statements that change the feed before anything reads it. Each is a file."""
    before: list[Step] = field(default_factory=list)
    """Queries between the feed and staging, of which the last is `source`."""
    distinct: bool = False
    staged: dict[str, str] = field(default_factory=lambda: {r: f"{{{r}}}" for r in _STAGED})
    """The expression for each column of the staged records."""
    filters: list[str] = field(default_factory=list)
    owner: str = "r.{account}"
    """The account of the staged record `r`."""
    owner_joins: list[str] = field(default_factory=list)
    joins: list[str] = field(default_factory=list)
    """They come after those of the account `a` and the item `i`."""
    joined_filters: list[str] = field(default_factory=list)
    joined: dict[str, str] = field(default_factory=lambda: {"price": "i.{price}"})
    """The expression for each column that the joins add. A `credit` comes off the amount."""

    @property
    def source(self) -> str:
        return self.before[-1].name if self.before else "{feed}"

    def carry(self, role: str) -> None:
        """Keep one more of the feed's columns in staging."""
        self.staged[role] = f"{{{role}}}"
