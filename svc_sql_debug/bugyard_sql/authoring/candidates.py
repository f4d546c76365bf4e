"""The cases that a built-in query's problems can choose from."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from random import Random
from typing import Any

from bugyard_shared.seeding import rng_for
from bugyard_sql.bank.data.filling import Columns
from bugyard_sql.bank.data.schema import LARGE, Query, Schema, load_schema
from bugyard_sql.bank.data.values import Recipe
from bugyard_sql.bank.problem import Case

SHOWN_SEEDS = [f"s{number}" for number in range(14)]
"""Databases that feedback and probes may show. No problem is scored on one."""
HIDDEN_SEEDS = [f"h{number}" for number in range(40)]
_DRAWS = 4


@lru_cache(maxsize=64)
def _rows(name: str, seed: str) -> dict[str, Columns]:
    return load_schema(name).rows(seed)


def cases_on(schema: Schema, name: str, seeds: Sequence[str]) -> Iterator[Case]:
    """A few different draws of a query's parameters for each database."""
    for position, seed in enumerate(seeds):
        rng, data = rng_for("parameters", schema.name, name, seed), _rows(schema.name, seed)
        drawn: list[dict[str, Any]] = []
        for _ in range(3 * _DRAWS if seed == LARGE else _DRAWS):
            values = {k: _draw(v, data, rng) for k, v in schema.queries[name].params.items()}
            if values not in drawn and None not in values.values():
                drawn.append(values)
                yield Case(seed, values, reverse=position % 2 == 1)


def _draw(recipe: Recipe, data: dict[str, Columns], rng: Random) -> Any:
    if isinstance(recipe, list):
        return rng.choice(recipe)
    part, _, source = recipe.rpartition(" of ")
    table, _, column = source.partition(".")
    if column not in data.get(table, {}) or part not in ("", "day", "month"):
        raise ValueError(f"{recipe!r} is not a recipe for a parameter")
    value = rng.choice([value for value in data[table][column] if value is not None] or [None])
    if value is None or not part:
        return value
    return value[:10] if part == "day" else f"{value[:8]}01"


def free_text(query: Query, sample: Case) -> list[str]:
    """The parameters that may hold any text, so that an awkward value is a fair test."""
    return [
        name
        for name, recipe in query.params.items()
        if isinstance(recipe, str)
        and isinstance(sample.values[name], str)
        and not recipe.endswith(("_on", "_at"))
    ]
