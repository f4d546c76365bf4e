"""A theme: the business whose records a generated pipeline adds up."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

THEMES = Path(__file__).parent / "themes"
Categories = Mapping[str, Sequence[str]]
"""Columns, each with the values that it takes."""


@dataclass(frozen=True)
class Theme:
    name: str
    split: str
    story: str
    nouns: Mapping[str, str]
    """What prose calls a `record`, an `account`, an `item`, a `unit` and the `old` system."""
    names: Mapping[str, str]
    """The names that each table and column may have, as `one|another`."""
    record_traits: Categories
    account_traits: Categories
    families: Sequence[str]
    prices: Sequence[int]
    """The least and the most that one unit of an item comes to."""
    hours: Sequence[int]
    """The first and last hour of the day in which records happen."""
    most: int
    """The largest quantity."""


@cache
def themes() -> dict[str, Theme]:
    return {
        path.stem: Theme(name=path.stem, **tomllib.loads(path.read_text(encoding="utf-8")))
        for path in sorted(THEMES.glob("*.toml"))
    }
