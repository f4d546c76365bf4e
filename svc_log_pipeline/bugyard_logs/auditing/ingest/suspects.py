"""Ranking scopes by how strongly their events go with the unexplained rows."""

import heapq
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, combinations
from operator import itemgetter

from bugyard_logs.auditing.ingest.residuals import Residuals
from bugyard_logs.bank.ingest.scopes import Scope

MOST_CONDITIONS = 3
Equals = tuple[tuple[str, str], ...]
Scored = tuple[float, Equals, tuple[str, str] | None]


class Suspects:
    def __init__(self, residuals: Residuals) -> None:
        self._days = residuals.days
        records, by_day = residuals.records, residuals.index.values("day").values()
        self._rows_by_day = [[records[at]["row"] for at in positions] for positions in by_day]
        self._rows: dict[Equals, list[list[int]]] = {}
        """The rows of each conjunction's events: by day, if there is room for that condition."""
        for size in range(1, MOST_CONDITIONS + 1):
            for keys in combinations(sorted(residuals.names.dimensions), size):
                self._tabulate(residuals, keys)

    def _tabulate(self, residuals: Residuals, keys: tuple[str, ...]) -> None:
        by_day = len(keys) < MOST_CONDITIONS
        values_of, cells = itemgetter(*keys, *["day"] * by_day), defaultdict(list)
        for record in residuals.records:
            cells[values_of(record)].append(record["row"])
        for values, rows in cells.items():
            equals = tuple(zip(keys, values, strict=False))
            parts = self._rows.setdefault(equals, [[] for _ in self._days] if by_day else [[]])
            parts[self._days.index(values[-1]) if by_day else 0] = rows

    def likeliest(self, left: Sequence[int], count: int) -> list[Scope]:
        """By turns, scopes whose rows are wrong at all, and whose rows are wrong in one way."""
        wrong = heapq.nlargest(count, self._scores([it != 0 for it in left]), key=itemgetter(0))
        signed = self._scores([_sign(it) for it in left])
        one_way = heapq.nlargest(count, signed, key=lambda scored: abs(scored[0]))
        ranked = (scored for pair in zip(one_way, wrong, strict=True) for scored in pair)
        return list(dict.fromkeys(Scope(equals, days) for _, equals, days in ranked))

    def _scores(self, weights: Sequence[int]) -> Iterator[Scored]:
        """Each scope's z-score, but for a common factor."""
        weight_of, days = self._centred(weights).__getitem__, self._days
        for equals, parts in self._rows.items():
            totals = [0, *accumulate(sum(map(weight_of, rows)) for rows in parts)]
            sizes = [0, *accumulate(map(len, parts))]
            yield totals[-1] / sizes[-1] ** 0.5, equals, None
            for start, end in combinations(range(len(sizes)), 2):
                if 1 < end - start < len(parts) and (size := sizes[end] - sizes[start]):
                    score = (totals[end] - totals[start]) / size**0.5
                    yield score, equals, (days[start], days[end - 1])

    def _centred(self, weights: Sequence[int]) -> list[float]:
        """Less their day's mean, or else a rule for some days would make all of them suspect."""
        centred = [0.0] * len(weights)
        for rows in self._rows_by_day:
            mean = sum(map(weights.__getitem__, rows)) / len(rows)
            for row in set(rows):
                centred[row] = weights[row] - mean
        return centred


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)
