"""Silences keep matching alerts out of notifications for a while."""

from typing import Any

from .errors import ConfigError, NotFound
from .labels import Labels, matches, parse_filter
from .units import Duration, parse_duration, positive_duration

Silence = dict[str, Any]


def state_of(silence: Silence, now: int) -> str:
    # end first: a silence cancelled before its start never becomes active
    if now >= silence["end"]:
        return "expired"
    return "active" if now >= silence["start"] else "scheduled"


class Silences:
    """All silences: scheduled, active and recently expired."""

    def __init__(self, keep: Duration = "1d") -> None:
        self._keep = parse_duration(keep)
        self._items: dict[int, Silence] = {}
        self._issued = 0

    def add(self, where: str, start: int, duration: Duration, comment: str = "") -> int:
        """Create a silence and return its id."""
        terms = parse_filter(where)
        # "env!=dev" or "host=*" alone would mute nearly everything
        if matches(terms, {}):
            raise ConfigError("a silence must require some label")
        end = start + positive_duration(duration, "duration")
        self._issued += 1
        silence_id = self._issued
        self._items[silence_id] = {
            "where": where,
            "terms": terms,
            "start": start,
            "end": end,
            "comment": comment,
        }
        return silence_id

    def _unexpired(self, silence_id: int, now: int) -> Silence:
        if silence_id not in self._items:
            raise NotFound(silence_id)
        silence = self._items[silence_id]
        if state_of(silence, now) == "expired":
            raise ConfigError(f"silence {silence_id} has expired")
        return silence

    def extend(self, silence_id: int, duration: Duration, now: int) -> None:
        silence = self._unexpired(silence_id, now)
        silence["end"] += positive_duration(duration, "duration")

    def cancel(self, silence_id: int, now: int) -> None:
        silence = self._unexpired(silence_id, now)
        silence["end"] = now

    def muting(self, labels: Labels, now: int) -> list[int]:
        """Ids of the active silences that match."""
        found = []
        for silence_id, silence in self._items.items():
            if state_of(silence, now) == "active" and matches(silence["terms"], labels):
                found.append(silence_id)
        return found

    def listing(self, now: int) -> list[Silence]:
        rows = []
        for silence_id, silence in self._items.items():
            row = {"id": silence_id, "state": state_of(silence, now)}
            for field in ("where", "start", "end", "comment"):
                row[field] = silence[field]
            rows.append(row)
        return rows

    def purge(self, now: int) -> int:
        """Forget silences that ended long ago."""
        stale = [key for key, silence in self._items.items() if now - silence["end"] >= self._keep]
        for key in stale:
            del self._items[key]
        return len(stale)
