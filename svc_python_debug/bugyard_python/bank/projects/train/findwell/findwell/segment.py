"""Segments: the units in which documents are indexed.

Each commit inverts its documents into one segment. Inside a segment a document is known by its
slot, the place that it has in `entries`. Postings are kept in slot order, which lets queries
combine them as sorted streams. Deleting a document only marks its slot; the space comes back
when the segment is merged.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from .schema import Fields, Schema

# field -> term -> (slot, positions) in slot order
Postings = dict[str, dict[str, list[tuple[int, list[int]]]]]


@dataclass(frozen=True)
class Entry:
    """A stored document. Serials say in which order the documents of an index were written."""

    key: str
    serial: int
    fields: Fields
    lengths: dict[str, int]


@dataclass(frozen=True)
class Segment:
    number: int
    entries: Sequence[Entry]
    inverted: Postings
    deleted: frozenset[int] = frozenset()

    @property
    def size(self) -> int:
        """The number of live documents."""
        return len(self.entries) - len(self.deleted)

    def live(self) -> Iterator[tuple[int, Entry]]:
        for slot, entry in enumerate(self.entries):
            if slot not in self.deleted:
                yield slot, entry

    def postings(self, field: str, term: str) -> Iterator[tuple[int, list[int]]]:
        for slot, positions in self.inverted.get(field, {}).get(term, ()):
            if slot not in self.deleted:
                yield slot, positions

    def terms(self, field: str, prefix: str) -> Iterator[str]:
        """Yield the terms that begin with the prefix, even if only deleted documents have them."""
        return (term for term in self.inverted.get(field, {}) if term.startswith(prefix))

    def without(self, keys: Iterable[str]) -> "Segment":
        """Return the segment with the documents of these keys deleted."""
        doomed = set(keys)
        slots = {slot for slot, entry in self.live() if entry.key in doomed}
        return replace(self, deleted=self.deleted | slots)


def build(
    number: int, schema: Schema, documents: Iterable[tuple[str, Fields]], first_serial: int
) -> Segment:
    """Invert documents that the schema has cleaned."""
    entries: list[Entry] = []
    inverted: Postings = {}
    for slot, (key, fields) in enumerate(documents):
        lengths = {}
        for name, value in fields.items():
            places: dict[str, list[int]] = {}
            for term, position in schema[name].terms(value):
                places.setdefault(term, []).append(position)
            for term, positions in places.items():
                inverted.setdefault(name, {}).setdefault(term, []).append((slot, positions))
            lengths[name] = sum(len(positions) for positions in places.values())
        entries.append(Entry(key, first_serial + slot, fields, lengths))
    return Segment(number, entries, inverted)


def merge(number: int, segments: Iterable[Segment]) -> Segment:
    """Join the live documents of some segments, without analysing any text again."""
    entries: list[Entry] = []
    inverted: Postings = {}
    for segment in segments:
        moved = {}
        for slot, entry in segment.live():
            moved[slot] = len(entries)
            entries.append(entry)
        for name, terms in segment.inverted.items():
            for term in terms:
                for slot, positions in segment.postings(name, term):
                    target = inverted.setdefault(name, {}).setdefault(term, [])
                    target.append((moved[slot], positions))
    return Segment(number, entries, inverted)
