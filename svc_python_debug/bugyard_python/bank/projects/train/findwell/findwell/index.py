"""Writing an index.

Changes wait in a buffer that holds the last word on each key. A commit deletes the old versions
of those keys, turns the new ones into a segment, and lets the merge policy tidy up. All reading
goes through a searcher, which is made on demand and shared until the documents change.
"""

from collections.abc import Iterable, Mapping
from pathlib import Path

from . import storage
from .errors import DuplicateKeyError, MissingKeyError
from .merging import MergePolicy, SegmentInfo, SmallestFirst
from .schema import Fields, Schema
from .scoring import BM25, Scorer
from .searcher import Searcher
from .segment import Segment, build, merge

Document = Mapping[str, object]


class Index:
    def __init__(
        self, schema: Schema, scorer: Scorer | None = None, policy: MergePolicy | None = None
    ) -> None:
        self._schema = schema
        self._scorer = scorer or BM25()
        self._policy = policy or SmallestFirst()
        self._segments: list[Segment] = []
        self._pending: dict[str, Fields | None] = {}
        self._searcher: Searcher | None = None
        self._next_segment = 1
        self._next_serial = 0
        self.generation = 0

    @classmethod
    def load(
        cls,
        folder: str | Path,
        schema: Schema,
        scorer: Scorer | None = None,
        policy: MergePolicy | None = None,
    ) -> "Index":
        state = storage.read(Path(folder), schema)
        index = cls(schema, scorer, policy)
        index._segments = state.segments
        index._next_segment = state.next_segment
        index._next_serial = state.next_serial
        index.generation = state.generation
        return index

    def save(self, folder: str | Path) -> list[str]:
        state = storage.State(
            self._segments, self.generation, self._next_segment, self._next_serial
        )
        return storage.write(Path(folder), self._schema, state)

    @property
    def pending(self) -> int:
        """The number of keys that the next commit will change."""
        return len(self._pending)

    def segments(self) -> list[SegmentInfo]:
        return [SegmentInfo(part.number, part.size, len(part.deleted)) for part in self._segments]

    def searcher(self) -> Searcher:
        if self._searcher is None:
            self._searcher = Searcher(self._schema, self._segments, self._scorer)
        return self._searcher

    def add(self, key: str, document: Document) -> None:
        self.add_all([(key, document)])

    def add_all(self, documents: Iterable[tuple[str, Document]]) -> None:
        batch: dict[str, Fields] = {}
        for key, document in documents:
            if key in batch or self._current(key) is not None:
                raise DuplicateKeyError(key)
            batch[key] = self._schema.clean(document)
        for key, fields in batch.items():
            self._stage(key, fields)

    def update(self, key: str, changes: Document) -> None:
        """Change some fields of a document. None removes a field."""
        combined = {**self._existing(key), **changes}
        kept = {name: value for name, value in combined.items() if value is not None}
        self._stage(key, self._schema.clean(kept))

    def delete(self, key: str) -> None:
        self._existing(key)
        if key in self.searcher():
            self._stage(key, None)
        else:
            del self._pending[key]

    def delete_matching(self, query: str) -> int:
        matching = self.searcher().keys(query)
        keys = [key for key in matching if key not in self._pending]
        for key in keys:
            self._stage(key, None)
        return len(keys)

    def rollback(self) -> None:
        self._pending.clear()

    def commit(self) -> int:
        if not self._pending:
            return self.generation
        survivors = (segment.without(self._pending) for segment in self._segments)
        self._segments = [segment for segment in survivors if segment.size]
        fresh = [(key, fields) for key, fields in self._pending.items() if fields is not None]
        if fresh:
            self._segments.append(build(self._number(), self._schema, fresh, self._next_serial))
            self._next_serial += len(fresh)
        self._searcher = None
        self._pending.clear()
        while numbers := self._policy.choose(self.segments()):
            self._merge(numbers)
        self.generation += 1
        return self.generation

    def compact(self) -> None:
        """Leave one segment, with no deleted documents in it."""
        if len(self._segments) > 1 or any(segment.deleted for segment in self._segments):
            self._merge([segment.number for segment in self._segments])

    def _current(self, key: str) -> Fields | None:
        """The document as it would be after a commit."""
        if key in self._pending:
            return self._pending[key]
        searcher = self.searcher()
        return searcher.get(key) if key in searcher else None

    def _existing(self, key: str) -> Fields:
        fields = self._current(key)
        if fields is None:
            raise MissingKeyError(key)
        return fields

    def _stage(self, key: str, fields: Fields | None) -> None:
        self._pending.pop(key, None)
        self._pending[key] = fields

    def _number(self) -> int:
        number = self._next_segment
        self._next_segment += 1
        return number

    def _merge(self, numbers: list[int]) -> None:
        chosen = [segment for segment in self._segments if segment.number in numbers]
        others = [segment for segment in self._segments if segment.number not in numbers]
        self._segments = [*others, merge(self._number(), chosen)]
