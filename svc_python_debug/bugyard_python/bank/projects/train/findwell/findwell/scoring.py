"""Ranking.

A scorer is a pure formula. The ranker feeds it with figures about the whole index, so that a
document's score does not depend on the segment that it happens to be in. A ranker belongs to one
searcher, whose segments never change, and works out the figures for each term only once.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from .schema import Schema, TextField
from .segment import Entry, Segment


class TermStats(NamedTuple):
    documents: int
    containing: int
    average_length: float


class Scorer(ABC):
    @abstractmethod
    def score(self, frequency: int, length: int, stats: TermStats) -> float:
        """Score a term that occurs `frequency` times in a field of `length` tokens."""


class Frequency(Scorer):
    """Counts occurrences and nothing else."""

    def score(self, frequency: int, length: int, stats: TermStats) -> float:
        return frequency


class BM25(Scorer):
    """Favours rare terms and short fields, with diminishing returns for repetition."""

    def __init__(self, k1: float = 1.2, b: float = 0.75) -> None:
        if k1 < 0 or not 0 <= b <= 1:
            raise ValueError("k1 must not be negative, and b must be between 0 and 1")
        self._k1 = k1
        self._b = b

    def score(self, frequency: int, length: int, stats: TermStats) -> float:
        rarity = math.log((stats.documents + 1) / (stats.containing + 0.5))
        damping = self._k1 * (1 - self._b + self._b * length / stats.average_length)
        return rarity * frequency * (self._k1 + 1) / (frequency + damping)


class Ranker:
    def __init__(self, schema: Schema, segments: Sequence[Segment], scorer: Scorer) -> None:
        self._schema = schema
        self._segments = segments
        self._scorer = scorer
        self._stats: dict[tuple[str, str], TermStats] = {}

    def boost(self, field: str) -> float:
        """The weight of a field. Only text counts towards a score."""
        declared = self._schema[field]
        return declared.boost if isinstance(declared, TextField) else 0.0

    def containing(self, field: str, term: str) -> int:
        return sum(1 for segment in self._segments for _ in segment.postings(field, term))

    def score(self, field: str, term: str, frequency: int, entry: Entry) -> float:
        key = (field, term)
        if key not in self._stats:
            self._stats[key] = self._measure(field, term)
        raw = self._scorer.score(frequency, entry.lengths[field], self._stats[key])
        return raw * self.boost(field)

    def _measure(self, field: str, term: str) -> TermStats:
        entries = [entry for segment in self._segments for _, entry in segment.live()]
        lengths = [entry.lengths[field] for entry in entries if entry.lengths.get(field)]
        return TermStats(len(entries), self.containing(field, term), sum(lengths) / len(lengths))
