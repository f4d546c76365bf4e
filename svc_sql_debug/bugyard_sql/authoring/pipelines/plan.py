"""All that is decided about a generated pipeline, apart from its data."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from random import Random

from bugyard_sql.authoring.pipelines.kinds import Quirk
from bugyard_sql.authoring.pipelines.records import ACCOUNT_TRAITS, RECORD_TRAITS, Column
from bugyard_sql.authoring.pipelines.rules import Rule
from bugyard_sql.bank.pipelines.incident import Output
from bugyard_sql.bank.pipelines.theme import Theme

BASE_TABLES = {
    "feed": [
        Column("id", "INTEGER"),
        Column("account", "INTEGER"),
        Column("item", "TEXT"),
        Column("at", "TEXT"),
        Column("quantity", "INTEGER"),
        *(Column(role, "TEXT") for role in RECORD_TRAITS),
    ],
    "accounts": [
        Column("account", "INTEGER PRIMARY KEY"),
        *(Column(role, "TEXT") for role in ACCOUNT_TRAITS),
    ],
    "items": [
        Column("item", "TEXT PRIMARY KEY"),
        Column("family", "TEXT"),
        Column("price", "INTEGER", "the price of one unit"),
    ],
}
STEP_NAMES = {
    "staged": "stg_{record}s|clean_{record}s|{record}_base",
    "account_list": "dim_{account}|stg_{account}|{account}_list",
    "item_list": "dim_{item}|stg_{item}|{item}_lookup",
    "enriched": "{record}_details|int_{record}s|joined_{record}s",
    "based": "rated_{record}s|{record}_base_amounts|list_amounts",
    "final": "fct_{record}s|{record}_amounts|final_{record}s",
    "base": "base_{unit}|plain_{unit}|raw_{unit}",
    "count": "{record}_count|n_{record}s|line_count",
    "nth": "nth|number_in_month",
    "running": "running_quantity|month_to_date",
}
"""The names of the pipeline's own steps and columns, from the theme's nouns."""
Mistake = Quirk | Rule
"""A quirk that the pipeline mishandles, or a rule that it lacks."""


@dataclass(frozen=True)
class Shape:
    """How the steps are laid out in files. None of it changes the result."""

    own_file: frozenset[str] = frozenset()
    """The steps that have a file, although they could be a CTE of a later one."""
    tables: frozenset[str] = frozenset()
    """The steps that are tables and not views."""
    reports: int = 0
    """How many side reports there are, which nothing checks."""
    spacing: int = 1
    """Between the numbers of the files."""


@dataclass(frozen=True)
class Plan:
    names: Mapping[str, str]
    quirks: Sequence[Quirk]
    by_row: bool
    rules: Sequence[Rule] = ()
    shape: Shape = field(default_factory=Shape)

    def spelt(self, text: str) -> str:
        return text.format_map(self.names)

    @property
    def output(self) -> Output:
        middle = ("{id}", "day") if self.by_row else ("month", "{count}")
        columns = [self.spelt(column) for column in ("{account}", *middle, "{amount}")]
        return Output(self.names["result"], columns, keyed=True)

    @property
    def tables(self) -> dict[str, list[Column]]:
        tables = {role: list(columns) for role, columns in BASE_TABLES.items()}
        for quirk in self.quirks:
            for role, columns in quirk.columns.items():
                tables.setdefault(role, []).extend(columns)
        return {role: columns or tables["feed"] for role, columns in tables.items()}


def draw_names(theme: Theme, quirks: Sequence[Quirk], rng: Random) -> dict[str, str]:
    """A name for each role, and as `a_record` and so on, the theme's nouns."""
    choices = {role: name.format_map(theme.nouns) for role, name in STEP_NAMES.items()}
    choices |= theme.names
    for quirk in quirks:
        choices |= quirk.names
    names = {role: rng.choice(options.split("|")) for role, options in choices.items()}
    for roles, traits in (
        (RECORD_TRAITS, theme.record_traits),
        (ACCOUNT_TRAITS, theme.account_traits),
    ):
        names |= zip(roles, rng.sample(list(traits), len(roles)), strict=True)
    return names | {f"a_{role}": noun for role, noun in theme.nouns.items()}


def draw_shape(level: int, rng: Random) -> Shape:
    optional = ("account_list", "item_list", "enriched", "based")
    return Shape(
        own_file=frozenset(step for step in optional if rng.randrange(10) < 2 * min(level, 4)),
        tables=frozenset(s for s in ("staged", *optional, "final", "result") if rng.randrange(2)),
        reports=rng.randrange(min(level, 5)),
        spacing=rng.choice((1, 10)),
    )
