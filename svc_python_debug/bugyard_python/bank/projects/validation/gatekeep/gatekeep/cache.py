"""Remembered decisions."""

from dataclasses import dataclass, replace

from .names import ROOT, check_positive, within
from .policy import Decision, Request


@dataclass(frozen=True, kw_only=True)
class CacheStats:
    hits: int
    misses: int
    size: int


class DecisionCache:
    def __init__(self, *, size: int) -> None:
        check_positive(cache_size=size)
        self._size = size
        self._entries: dict[Request, tuple[Decision, int | None]] = {}
        self._hits = 0
        self._misses = 0

    def get(self, *, request: Request, now: int) -> Decision | None:
        decision, until = self._entries.pop(request, (None, None))
        if decision is None or (until is not None and until <= now):
            self._misses += 1
            return None
        self._entries[request] = (decision, until)
        self._hits += 1
        return replace(decision, cached=True)

    def put(self, *, request: Request, decision: Decision, until: int | None) -> None:
        if len(self._entries) == self._size:
            del self._entries[next(iter(self._entries))]
        self._entries[request] = (decision, until)

    def forget(self, *, under: str = ROOT) -> None:
        self._entries = {
            request: entry
            for request, entry in self._entries.items()
            if not within(path=request.resource, top=under)
        }

    def stats(self) -> CacheStats:
        return CacheStats(hits=self._hits, misses=self._misses, size=len(self._entries))
