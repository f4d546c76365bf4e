"""One problem's fleet, drawn from its theme: its names, hosts, releases, days and format."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from random import Random

from bugyard_logs.bank.ingest.formats import FORMATS, Format
from bugyard_logs.bank.ingest.names import Names
from bugyard_logs.bank.ingest.theme import Theme

_NEW_YEAR = datetime(2025, 1, 1, tzinfo=UTC)
_SITES = ("ams", "bom", "cpt", "dub", "fra", "gru", "iad", "lhr", "nrt", "osl", "sin", "syd", "yul")
_LABELS, _VALUES, _RELEASES = 4, 5, 4


@dataclass(frozen=True)
class Fleet:
    theme: Theme
    package: str
    names: Names
    format: Format
    values: Mapping[str, Sequence[str]]
    """For each of `names.dimensions`. A value that is more common is there more often."""
    failures: Sequence[str]
    midnights: Mapping[str, datetime]
    """By day, in order."""

    @property
    def days(self) -> list[str]:
        return list(self.midnights)

    def distinct(self, key: str) -> list[str]:
        return sorted(set(self.values[key]))


def draw_fleet(theme: Theme, rng: Random) -> Fleet:
    def word(words: str) -> str:
        return rng.choice(words.split())

    outcome, *outcomes = theme.outcome.split()
    labels = tuple(rng.sample(list(theme.labels), _LABELS))
    measures = (word(theme.amounts), word(theme.durations), word(theme.meters) * rng.randrange(2))
    values = {
        "host": _hosts(word(theme.hosts), rng),
        "version": _releases(rng),
        **{key: _skewed(rng.sample(theme.labels[key].split(), _VALUES), rng) for key in labels},
        outcome: [*outcomes[:1] * 2, *outcomes[:2] * 2, *outcomes],
    }
    first = _NEW_YEAR + timedelta(days=rng.randrange(350))
    midnights = (first + timedelta(days=day) for day in range(rng.randint(7, 10)))
    return Fleet(
        theme=theme,
        package=word(theme.packages),
        names=Names(theme.event, word(theme.accounts), labels, outcome, *measures),
        format=FORMATS[word(theme.formats)],
        values=values,
        failures=outcomes[2:],
        midnights={str(midnight.date()): midnight for midnight in midnights},
    )


def _hosts(prefix: str, rng: Random) -> list[str]:
    return [f"{prefix}-{site}{rng.randint(1, 9)}" for site in rng.sample(_SITES, rng.randint(7, 9))]


def _releases(rng: Random) -> list[str]:
    major, minor = rng.randint(1, 9), rng.randint(0, 20)
    return [f"{major}.{minor + step}.{rng.randint(0, 6)}" for step in range(_RELEASES)]


def _skewed(values: Sequence[str], rng: Random) -> list[str]:
    return [value for value in values for _ in range(rng.randint(2, 5))]
