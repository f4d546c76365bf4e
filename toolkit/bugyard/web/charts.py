"""The viewer's statistics, placed for drawing. Positions run from 0 to 100, and values to 1."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from bugyard.web.comparison import Row, Side
from bugyard_gateway.wire.history import CategoryTally, LevelTally, TimeTally
from bugyard_shared.text import count_of

_APART = 1.2


class Dot(NamedTuple):
    across: float
    value: float
    note: str
    low: float | None = None
    high: float | None = None


class Plot(NamedTuple):
    ticks: list[tuple[float, str]]
    series: list[tuple[str, list[Dot]]]


def over_time(tallies: Sequence[TimeTally]) -> Plot:
    first, span = tallies[0].start, tallies[-1].start - tallies[0].start
    placed = [(100 * ((t.start - first) / span) if span else 50.0, t) for t in tallies]
    form = "%m-%d %H:%M" if span.total_seconds() > 3600 else "%H:%M:%S"
    ticks = sorted({(at, f"{tally.start:{form}}") for at, tally in (placed[0], placed[-1])})
    notes = [f"{count_of(t.episodes, 'episode')} from {t.start:{form}}" for t in tallies]
    noted = list(zip(placed, notes, strict=True))
    rates = [Dot(at, tally.solve_rate, note) for (at, tally), note in noted]
    scores = [Dot(at, tally.mean_score, note) for (at, tally), note in noted]
    return Plot(ticks, [("solve rate", rates), ("mean score", scores)])


def by_level(tallies: Sequence[LevelTally]) -> Plot:
    """A line for each task."""
    places, lines = _places({tally.level for tally in tallies}), dict[str, list[Dot]]()
    for tally in tallies:
        note = f"{count_of(tally.episodes, 'episode')} at level {tally.level}"
        lines.setdefault(tally.task_id, []).append(Dot(places[tally.level], tally.solve_rate, note))
    return Plot(_ticks(places), list(lines.items()))


def runs_by_level(rows: Sequence[Row], a: str, b: str) -> Iterator[tuple[str, Plot]]:
    """For each task that has levels, a line for each run."""
    for task_id in dict.fromkeys(row.task_id for row in rows if row.task_id and row.level):
        own = {row.level: row for row in rows if row.task_id == task_id and row.level}
        places = _places(own)
        first = [_dot(places[level] - _APART, row.a) for level, row in own.items() if row.a]
        second = [_dot(places[level] + _APART, row.b) for level, row in own.items() if row.b]
        yield task_id, Plot(_ticks(places), [(a, first), (b, second)])


def hardest(tallies: Sequence[CategoryTally]) -> list[CategoryTally]:
    """The least often solved first, and of those the most played."""
    return sorted(tallies, key=lambda tally: (tally.solve_rate, -tally.episodes))


def _places(levels: Collection[int]) -> dict[int, float]:
    return {level: 100 * (at + 0.5) / len(levels) for at, level in enumerate(sorted(levels))}


def _ticks(places: dict[int, float]) -> list[tuple[float, str]]:
    return [(at, str(level)) for level, at in places.items()]


def _dot(across: float, side: Side) -> Dot:
    rate = side.solve_rate
    return Dot(across, rate.mean, count_of(rate.problems, "problem"), rate.low, rate.high)
