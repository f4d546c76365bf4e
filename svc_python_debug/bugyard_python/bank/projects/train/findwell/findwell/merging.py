"""Deciding which segments to merge.

A policy sees only summaries and names one group of segments at a time. The index merges that
group and asks again, so a policy needs no memory and cannot damage any data.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple


class SegmentInfo(NamedTuple):
    number: int
    live: int
    deleted: int


class MergePolicy(ABC):
    @abstractmethod
    def choose(self, segments: Sequence[SegmentInfo]) -> list[int]:
        """Return the numbers of the segments to merge next, or none to stop."""


class NeverMerge(MergePolicy):
    def choose(self, segments: Sequence[SegmentInfo]) -> list[int]:
        return []


class SmallestFirst(MergePolicy):
    """Bounds the number of segments, and the share of each that deleted documents take up."""

    def __init__(self, max_segments: int = 4, max_waste: float = 0.5) -> None:
        if max_segments < 1:
            raise ValueError("max_segments must be at least 1")
        if not 0 <= max_waste <= 1:
            raise ValueError("max_waste must be between 0 and 1")
        self._max_segments = max_segments
        self._max_waste = max_waste

    def choose(self, segments: Sequence[SegmentInfo]) -> list[int]:
        if len(segments) > self._max_segments:
            by_size = sorted(segments, key=lambda info: info.live)
            return [info.number for info in by_size[:2]]
        for info in segments:
            if info.deleted / (info.live + info.deleted) > self._max_waste:
                return [info.number]
        return []
