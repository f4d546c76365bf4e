"""Ranking all scopes by how well an effect on their events fits what is left of one column."""

import heapq
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, combinations
from operator import itemgetter, mul, sub

from bugyard_logs.auditing.ingest.residuals import Residuals
from bugyard_logs.auditing.ingest.rivals import MOST_CONDITIONS
from bugyard_logs.authoring.fairness import SHOWN_ROWS
from bugyard_logs.bank.ingest.scopes import Scope


class Cells:
    """The events, laid out so that the sum over any scope is a difference of two running sums."""

    def __init__(self, residuals: Residuals) -> None:
        self._days, self._events = residuals.days, residuals.index.events
        places = [(it["day"], row) for it, row in zip(self._events, residuals.row_of, strict=True)]
        self._by_row = sorted(range(len(places)), key=places.__getitem__)
        self._order: list[int] = []
        spans = [
            span
            for size in range(1, MOST_CONDITIONS + 1)
            for keys in combinations(sorted(residuals.names.dimensions), size)
            for span in self._lay_out(keys)
            if span[2] - span[1] >= SHOWN_ROWS
        ]
        self.scopes = [scope for scope, _, _ in spans]
        self._pick = itemgetter(*self._order)
        self._starts, self._ends = (itemgetter(*(it[at] for it in spans)) for at in (1, 2))
        rows = [residuals.row_of[at] for at in self._order]
        firsts = {start for _, start, _ in spans}
        self._repeats = [
            at for at in range(1, len(rows)) if rows[at] == rows[at - 1] and at not in firsts
        ]
        """Where an event follows another of the same scope and row."""

    def _lay_out(self, keys: tuple[str, ...]) -> Iterator[tuple[Scope, int, int]]:
        values_of, cells = itemgetter(*keys, keys[0]), defaultdict(list)
        for at in self._by_row:
            cells[values_of(self._events[at])].append(at)
        for values, positions in cells.items():
            scope, start = Scope(tuple(zip(keys, values, strict=False))), len(self._order)
            self._order += positions
            yield scope, start, len(self._order)
            if len(keys) < MOST_CONDITIONS:
                yield from self._by_days(scope, start, positions)

    def _by_days(
        self, scope: Scope, start: int, positions: list[int]
    ) -> Iterator[tuple[Scope, int, int]]:
        days, own = self._days, [self._events[at]["day"] for at in positions]
        edges = list(accumulate(map(own.count, days), initial=start))
        for first, last in combinations(range(len(days)), 2):
            if last - first + 1 < len(days):
                yield Scope(scope.equals, (days[first], days[last])), edges[first], edges[last + 1]

    def sums(self, values: Sequence[float]) -> Iterator[float]:
        """Of a value for each event, by scope."""
        return self._spans(self._pick(values))

    def squares(self, values: Sequence[float]) -> Iterator[float]:
        """The sum of the squares of the rows' sums, by scope."""
        laid = list(self._pick(values))
        for at in self._repeats:
            laid[at], laid[at - 1] = laid[at] + laid[at - 1], 0
        return self._spans(list(map(mul, laid, laid)))

    def _spans(self, laid: Sequence[float]) -> Iterator[float]:
        running = list(accumulate(laid, initial=0))
        return map(sub, self._ends(running), self._starts(running))


class Suspects:
    """`effect` is what some rule would add to each event, if its scope held them all."""

    def __init__(self, cells: Cells, effect: Sequence[float], rows: int) -> None:
        self._cells, self._effect = cells, effect
        moments = zip(cells.squares(effect), cells.sums(effect), strict=True)
        self._scales = [max(squares - total**2 / rows, 1) ** -0.5 for squares, total in moments]

    def likeliest(self, left_of_event: Sequence[float], count: int) -> list[tuple[float, Scope]]:
        """By correlation, in either direction. The residuals must have a mean of 0."""
        sums = self._cells.sums(list(map(mul, self._effect, left_of_event)))
        scores = list(map(abs, map(mul, sums, self._scales)))
        best = heapq.nlargest(count, range(len(scores)), key=scores.__getitem__)
        return [(scores[at], self._cells.scopes[at]) for at in best]
