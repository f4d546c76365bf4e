"""Reading an index.

A searcher is a view of the segments as they were when it was made. Since that view is fixed, the
matches of each query are worked out once and then serve every page, sort order and facet that
is asked for.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from .errors import MissingKeyError
from .highlight import Brackets, Formatter, Span, render, spans, windows
from .parser import parse
from .schema import Fields, KeywordField, NumberField, Schema, TextField, labels_of
from .scoring import Ranker, Scorer
from .segment import Entry, Segment

Scored = tuple[Entry, float]


@dataclass(frozen=True)
class Hit:
    key: str
    score: float
    fields: Fields


@dataclass(frozen=True)
class Page:
    hits: list[Hit]
    total: int
    next_offset: int | None

    def __iter__(self) -> Iterator[Hit]:
        return iter(self.hits)


def _most_frequent(counts: Counter[str], limit: int) -> list[tuple[str, int]]:
    _check_limit(limit)
    return sorted(counts.items(), key=lambda item: (-item[1], item[0]))[:limit]


def _check_limit(limit: int) -> None:
    if limit < 1:
        raise ValueError("limit must be at least 1")


class Searcher:
    def __init__(self, schema: Schema, segments: Sequence[Segment], scorer: Scorer) -> None:
        self._schema = schema
        self._segments = tuple(segments)
        self._ranker = Ranker(schema, self._segments, scorer)
        self._entries = {entry.key: entry for part in segments for _, entry in part.live()}
        self._rankings: dict[str, list[Scored]] = {}

    def __len__(self) -> int:
        return len(self._entries)

    def __contains__(self, key: str) -> bool:
        return key in self._entries

    def __iter__(self) -> Iterator[str]:
        return self.keys("*")

    def get(self, key: str) -> Fields:
        if key not in self:
            raise MissingKeyError(key)
        return dict(self._entries[key].fields)

    def keys(self, query: str) -> Iterator[str]:
        """The keys of all matches, best first."""
        return (entry.key for entry, _ in self._ranking(query))

    def search(
        self,
        query: str,
        limit: int = 10,
        offset: int = 0,
        sort: str | None = None,
        collapse: str | None = None,
    ) -> Page:
        _check_limit(limit)
        if offset < 0:
            raise ValueError("offset must not be negative")
        found = self._ranking(query)
        if sort is not None:
            found = self._sorted(found, sort)
        if collapse is not None:
            found = list(self._collapsed(found, collapse))
        end = offset + limit
        hits = [Hit(entry.key, score, self.get(entry.key)) for entry, score in found[offset:end]]
        return Page(hits, len(found), end if end < len(found) else None)

    def facets(self, query: str, field: str, limit: int = 10) -> list[tuple[str, int]]:
        """Count the matches by label."""
        self._schema.require(field, KeywordField)
        counts: Counter[str] = Counter()
        for entry, _ in self._ranking(query):
            counts.update(labels_of(entry.fields.get(field)))
        return _most_frequent(counts, limit)

    def histogram(self, query: str, field: str, width: int) -> list[tuple[int, int]]:
        """Count the matches by ranges of a number."""
        self._schema.require(field, NumberField)
        if width < 1:
            raise ValueError("width must be at least 1")
        values = (entry.fields.get(field) for entry, _ in self._ranking(query))
        counts = Counter(value // width * width for value in values if isinstance(value, int))
        return sorted(counts.items())

    def complete(self, field: str, prefix: str, limit: int = 10) -> list[tuple[str, int]]:
        """Suggest terms, with the number of documents that have each."""
        prefix = self._schema.require(field, TextField).analyser.normalise(prefix)
        terms = {term for segment in self._segments for term in segment.terms(field, prefix)}
        counts = Counter({term: self._ranker.containing(field, term) for term in terms})
        return _most_frequent(+counts, limit)

    def highlight(
        self, query: str, key: str, field: str, formatter: Formatter | None = None
    ) -> str:
        text, marks = self._marks(query, key, field)
        return render(text, marks, Span(0, len(text)), formatter or Brackets())

    def snippets(
        self, query: str, key: str, field: str, context: int = 2, formatter: Formatter | None = None
    ) -> list[str]:
        if context < 0:
            raise ValueError("context must not be negative")
        text, marks = self._marks(query, key, field)
        words = [Span(*found.span()) for found in re.finditer(r"\S+", text)]
        style = formatter or Brackets()
        return [render(text, marks, window, style) for window in windows(words, marks, context)]

    def _marks(self, query: str, key: str, field: str) -> tuple[str, list[Span]]:
        analyser = self._schema.require(field, TextField).analyser
        text = str(self.get(key).get(field, ""))
        tokens = list(analyser.tokens(text))
        return text, spans(text, parse(self._schema, query).marks(field, tokens))

    def _ranking(self, query: str) -> list[Scored]:
        if query not in self._rankings:
            tree = parse(self._schema, query)
            found = [
                (segment.entries[slot], round(float(score), 4))
                for segment in self._segments
                for slot, score in tree.matches(segment, self._ranker)
            ]
            found.sort(key=lambda item: (-item[1], item[0].serial))
            self._rankings[query] = found
        return self._rankings[query]

    def _sorted(self, found: list[Scored], sort: str) -> list[Scored]:
        field = sort.removeprefix("-")
        self._schema.require(field, NumberField)
        sign = 1 if field == sort else -1

        def place(item: Scored) -> float:
            value = item[0].fields.get(field)
            return sign * value if isinstance(value, int) else float("inf")

        return sorted(found, key=place)

    def _collapsed(self, found: list[Scored], field: str) -> Iterator[Scored]:
        self._schema.require(field, KeywordField)
        seen: set[str] = set()
        for entry, score in found:
            labels = labels_of(entry.fields.get(field))
            if seen.isdisjoint(labels):
                seen.update(labels)
                yield entry, score
