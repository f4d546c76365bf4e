"""The tree that a query is parsed into.

Every node turns a segment into a stream of matches in slot order. Compound nodes merge the
streams of their children and never look at postings themselves. Nodes can also point out the
tokens that they respond to, which is all that highlighting needs to know about queries.
"""

import heapq
import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from .analysis import Token
from .scoring import Ranker
from .segment import Segment


class Match(NamedTuple):
    slot: int
    score: float


class Query(ABC):
    @abstractmethod
    def matches(self, segment: Segment, ranker: Ranker) -> Iterator[Match]:
        """Yield the live documents that match, in slot order."""

    def marks(self, field: str, tokens: Sequence[Token]) -> Iterator[Token]:
        """Yield the tokens of a field that deserve highlighting, in any order."""
        return iter(())


@dataclass(frozen=True)
class Everything(Query):
    def matches(self, segment: Segment, ranker: Ranker) -> Iterator[Match]:
        for slot, _ in segment.live():
            yield Match(slot, 0.0)


@dataclass(frozen=True)
class Term(Query):
    field: str
    text: str

    def matches(self, segment: Segment, ranker: Ranker) -> Iterator[Match]:
        for slot, positions in segment.postings(self.field, self.text):
            entry = segment.entries[slot]
            yield Match(slot, ranker.score(self.field, self.text, len(positions), entry))

    def marks(self, field: str, tokens: Sequence[Token]) -> Iterator[Token]:
        if field == self.field:
            yield from (token for token in tokens if token.text == self.text)


@dataclass(frozen=True)
class Prefix(Query):
    field: str
    text: str

    def matches(self, segment: Segment, ranker: Ranker) -> Iterator[Match]:
        terms = segment.terms(self.field, self.text)
        slots = {slot for term in terms for slot, _ in segment.postings(self.field, term)}
        for slot in sorted(slots):
            yield Match(slot, ranker.boost(self.field))

    def marks(self, field: str, tokens: Sequence[Token]) -> Iterator[Token]:
        if field == self.field:
            yield from (token for token in tokens if token.text.startswith(self.text))


@dataclass(frozen=True)
class Phrase(Query):
    """Terms in order. `gaps` holds the distance from each term to the next."""

    field: str
    terms: tuple[str, ...]
    gaps: tuple[int, ...]
    slop: int

    def matches(self, segment: Segment, ranker: Ranker) -> Iterator[Match]:
        postings = [dict(segment.postings(self.field, term)) for term in self.terms]
        for slot in postings[0]:
            runs = list(self._runs([found.get(slot, []) for found in postings]))
            if runs:
                entry = segment.entries[slot]
                scores = [ranker.score(self.field, term, len(runs), entry) for term in self.terms]
                yield Match(slot, math.fsum(scores))

    def marks(self, field: str, tokens: Sequence[Token]) -> Iterator[Token]:
        if field == self.field:
            places = [[t.position for t in tokens if t.text == term] for term in self.terms]
            used = {position for run in self._runs(places) for position in run}
            yield from (token for token in tokens if token.position in used)

    def _runs(self, places: list[list[int]]) -> Iterator[list[int]]:
        """Yield the positions of the tightest occurrence from each start that has one."""
        for start in places[0]:
            run = [start]
            for gap, positions in zip(self.gaps, places[1:], strict=True):
                following = [position for position in positions if position >= run[-1] + gap]
                if not following:
                    return
                run.append(following[0])
            if run[-1] - start - sum(self.gaps) <= self.slop:
                yield run


@dataclass(frozen=True)
class Range(Query):
    """Numbers from `low` to `high`, both included."""

    field: str
    low: float
    high: float

    def matches(self, segment: Segment, ranker: Ranker) -> Iterator[Match]:
        for slot, entry in segment.live():
            value = entry.fields.get(self.field)
            if isinstance(value, int) and self.low <= value <= self.high:
                yield Match(slot, 0.0)


@dataclass(frozen=True)
class Not(Query):
    child: Query

    def matches(self, segment: Segment, ranker: Ranker) -> Iterator[Match]:
        excluded = {match.slot for match in self.child.matches(segment, ranker)}
        for slot, _ in segment.live():
            if slot not in excluded:
                yield Match(slot, 0.0)


@dataclass(frozen=True)
class Boost(Query):
    child: Query
    factor: float

    def matches(self, segment: Segment, ranker: Ranker) -> Iterator[Match]:
        for slot, score in self.child.matches(segment, ranker):
            yield Match(slot, score * self.factor)

    def marks(self, field: str, tokens: Sequence[Token]) -> Iterator[Token]:
        return self.child.marks(field, tokens)


@dataclass(frozen=True)
class Compound(Query):
    """Matches where at least `needed` children do: one for OR, all of them for AND."""

    children: tuple[Query, ...]
    needed: int

    def matches(self, segment: Segment, ranker: Ranker) -> Iterator[Match]:
        streams = [child.matches(segment, ranker) for child in self.children]
        for slot, group in groupby(heapq.merge(*streams), key=lambda match: match.slot):
            scores = [match.score for match in group]
            if len(scores) >= self.needed:
                yield Match(slot, math.fsum(scores))

    def marks(self, field: str, tokens: Sequence[Token]) -> Iterator[Token]:
        for child in self.children:
            yield from child.marks(field, tokens)


def any_of(parts: Iterable[Query | None]) -> Query | None:
    """Join with OR. None stands for a part that analysis left empty."""
    children = tuple(part for part in parts if part is not None)
    return Compound(children, 1) if children else None


def all_of(parts: Iterable[Query | None]) -> Query | None:
    """Join with AND. None stands for a part that analysis left empty."""
    children = tuple(part for part in parts if part is not None)
    return Compound(children, len(children)) if children else None
