"""The viewer's statistics, placed for drawing."""

from collections.abc import Sequence
from typing import NamedTuple

from bugyard_gateway.wire.history import CategoryTally, TimeTally


class Point(NamedTuple):
    across: float
    """From 0 at the earliest time to 100 at the latest."""
    tally: TimeTally


def timeline(tallies: Sequence[TimeTally]) -> list[Point]:
    if len(tallies) < 2:
        return [Point(50, tally) for tally in tallies]
    first, span = tallies[0].start, tallies[-1].start - tallies[0].start
    return [Point(round(100 * ((t.start - first) / span), 2), t) for t in tallies]


def hardest(tallies: Sequence[CategoryTally]) -> list[CategoryTally]:
    """The least often solved first, and of those the most played."""
    return sorted(tallies, key=lambda tally: (tally.solve_rate, -tally.episodes))
