from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True, order=True)
class Vector:
    # Sorted by writer and free of zeros, so that equal histories compare and hash alike.
    # The dataclass ordering is only a tie-break for listings; causality is covers().
    counts: tuple[tuple[str, int], ...] = ()

    @classmethod
    def of(cls, **counts: int) -> Vector:
        return cls(tuple(sorted(item for item in counts.items() if item[1])))

    def __getitem__(self, writer: str) -> int:
        return dict(self.counts).get(writer, 0)

    def bump(self, writer: str) -> Vector:
        return self.merge(Vector(((writer, self[writer] + 1),)))

    def merge(self, other: Vector) -> Vector:
        # Sorting puts a writer's higher count last, which is the one that dict() keeps.
        return Vector(tuple(dict(sorted(self.counts + other.counts)).items()))

    def covers(self, other: Vector) -> bool:
        return all(self[writer] >= count for writer, count in other.counts)

    def concurrent(self, other: Vector) -> bool:
        return not self.covers(other) and not other.covers(self)


@dataclass(frozen=True)
class Version:
    # None is a tombstone. It has to be stored like any value, or a replica that missed
    # the delete would bring the old value back.
    value: str | None
    vector: Vector


Siblings = tuple[Version, ...]


def reconcile(versions: Iterable[Version]) -> Siblings:
    """Keep the versions that no other one supersedes."""
    kept: list[Version] = []
    for version in versions:
        if not any(other.vector.covers(version.vector) for other in kept):
            kept = [other for other in kept if not version.vector.covers(other.vector)]
            kept.append(version)
    return tuple(sorted(kept, key=lambda version: version.vector))


def unseen(versions: Siblings, known: Iterable[Vector]) -> Siblings:
    """The versions that would be news to a holder of these vectors."""
    fresh = versions
    for vector in known:
        fresh = tuple(version for version in fresh if not vector.covers(version.vector))
    return fresh


@dataclass(frozen=True)
class Reading:
    versions: Siblings

    @property
    def values(self) -> list[str]:
        return sorted({each.value for each in self.versions if each.value is not None})

    @property
    def conflicted(self) -> bool:
        return len(self.versions) > 1

    @property
    def context(self) -> Vector:
        merged = Vector()
        for version in self.versions:
            merged = merged.merge(version.vector)
        return merged
