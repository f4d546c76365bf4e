"""What a theme declares: a fleet, and the words that its problems are drawn from."""

import importlib
import pkgutil
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from bugyard_logs.bank.ingest import themes
from bugyard_shared.contract import SPLITS, Split
from bugyard_shared.generated import Themes


@dataclass(frozen=True)
class Theme:
    """Unless it says otherwise, a field holds words, of which each problem draws one or some."""

    split: Split
    fleet: str
    """A phrase that completes "the logs of"."""
    packages: str
    hosts: str
    """What the hosts' names start with."""
    formats: str
    event: str
    """What a line stands for: one noun, whose plural adds an s."""
    accounts: str
    """What the counters are kept for."""
    labels: Mapping[str, str]
    """Five or more keys, each with five or more values."""
    outcome: str
    """A key, two values that are successes, and two that are failures."""
    amounts: str
    """Keys for a quantity of up to about 60,000."""
    durations: str
    """Keys for a quantity of up to about 9,000."""
    meters: str
    """Keys for what a host's running meter measures."""


@cache
def all_themes() -> Mapping[str, Theme]:
    names = sorted(module.name for module in pkgutil.iter_modules(themes.__path__))
    return {name: importlib.import_module(f"{themes.__name__}.{name}").THEME for name in names}


@cache
def themes_by_split() -> Themes:
    listed = all_themes().items()
    return {split: [name for name, it in listed if it.split == split] for split in SPLITS}
