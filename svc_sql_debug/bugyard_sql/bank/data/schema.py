"""A schema file: its DDL, its data and its reference queries."""

import re
import tomllib
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict

from bugyard_shared.contract import Split
from bugyard_shared.seeding import rng_for
from bugyard_sql.bank.data.filling import Columns, empty_image, filled_image, link_up, with_nulls
from bugyard_sql.bank.data.layout import Column, Layout, Table, read_layout
from bugyard_sql.bank.data.values import Recipe, Values
from bugyard_sql.bank.flaws import Kind
from bugyard_sql.runtime.connection import opened

SCHEMAS = Path(__file__).parents[1] / "schemas"
LARGE = "large"
"""The seed of the database on which steps are counted."""
_LARGE_SCALE, _LARGE_ROWS = 35, (250, 650)


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class WrittenFlaw(_Strict):
    """`new` replaces `old` in the reference, or the whole of it."""

    kind: Kind
    old: str | None = None
    new: str


class Query(_Strict):
    returns: str
    sql: str
    params: dict[str, Recipe] = {}
    flaws: list[WrittenFlaw] = []
    also: list[str] = []


class Schema(_Strict):
    name: str
    split: Split
    ddl: str
    data: dict[str, dict[str, int | Recipe]]
    queries: dict[str, Query]

    @cached_property
    def empty(self) -> bytes:
        return empty_image(self.ddl)

    @cached_property
    def layout(self) -> Layout:
        with opened(self.empty) as db:
            return read_layout(db)

    def rows(self, seed: str) -> dict[str, Columns]:
        """The values of the database with this seed, before constraints weed any out."""
        rng = rng_for("sql", self.name, seed)
        values = Values(rng, large=seed == LARGE)
        data: dict[str, Columns] = {}
        for name, table in self.layout.items():
            typical = self.data.get(name, {}).get("rows")
            if not isinstance(typical, int):
                raise ValueError(f"[data] needs {name} = {{ rows = N }}")
            large = min(max(typical * _LARGE_SCALE, _LARGE_ROWS[0]), _LARGE_ROWS[1])
            count = large if seed == LARGE else rng.randint(typical * 3 // 4, typical * 5 // 4 + 1)
            columns = data[name] = {}
            for column in table.columns:
                drawn = self._draw(table, column, count, columns, values)
                columns[column.name] = with_nulls(drawn, rng) if column.nullable else drawn
        link_up(self.layout, data, rng, _is_nullable)
        return data

    def _draw(
        self, table: Table, column: Column, count: int, earlier: Columns, values: Values
    ) -> list[Any]:
        recipe = self.data[table.name].get(column.name) or _allowed(self.ddl, table, column)
        if isinstance(recipe, str | list):
            return values.draw(recipe, count, earlier, unique=column.unique)
        if column.name.endswith(("_on", "_at")):
            return values.moments(count, timed=column.name.endswith("_at"))
        if table.key == (column.name,) or table.link(column.name):
            return values.ids(count)
        raise ValueError(f"[data] needs a recipe for {table.name}.{column.name}")


def _is_nullable(table: Table, name: str) -> bool:
    return any(column.nullable for column in table.columns if column.name == name)


def _allowed(ddl: str, table: Table, column: Column) -> list[Any] | None:
    """The values that a `CHECK (column IN (...))` lists."""
    definition = ddl.partition(f"CREATE TABLE {table.name} (")[2].partition("CREATE ")[0]
    listed = definition.partition(f"CHECK ({column.name} IN (")[2].partition("))")[0]
    items = re.findall(r"'((?:[^']|'')*)'|(-?\d+)", listed)
    return [int(number) if number else text.replace("''", "'") for text, number in items] or None


def schema_names() -> list[str]:
    return sorted(path.stem for path in SCHEMAS.glob("*.toml"))


@cache
def load_schema(name: str) -> Schema:
    fields = tomllib.loads((SCHEMAS / f"{name}.toml").read_text(encoding="utf-8"))
    return Schema(name=name, **fields)


@lru_cache(maxsize=1024)
def database(name: str, seed: str) -> bytes:
    """The image of one generated database."""
    schema = load_schema(name)
    return filled_image(schema.empty, schema.layout, schema.rows(seed))
