"""Right answers to `live_session_counts`."""

from bisect import bisect_left, bisect_right, insort
from collections.abc import Callable
from itertools import accumulate
from typing import Any

Events = list[tuple[int, Any, int]]


def _counts(
    events: Events,
    drop: Callable[[list[int], int], object],
    add: Callable[[list[int], int], object],
) -> list[int]:
    expiries: dict[Any, int] = {}
    alive: list[int] = []
    counts = []
    for time, session, ttl in events:
        del alive[: bisect_right(alive, time)]
        if (expiry := expiries.pop(session, time)) > time:
            drop(alive, expiry)
        if ttl > 0:
            expiries[session] = time + ttl
            add(alive, time + ttl)
        counts.append(len(alive))
    return counts


def _drop(alive: list[int], expiry: int) -> None:
    del alive[bisect_left(alive, expiry)]


def quadratic_remove(events: Events) -> list[int]:
    return _counts(events, list.remove, insort)


def quadratic_sort(events: Events) -> list[int]:
    def add(alive: list[int], expiry: int) -> None:
        alive.append(expiry)
        alive.sort()

    return _counts(events, _drop, add)


def tolerated_insort(events: Events) -> list[int]:
    return _counts(events, _drop, insort)


def efficient_spans(events: Events) -> list[int]:
    times = [time for time, _, _ in events]
    following: dict[Any, int] = {}
    changes = [0] * (len(events) + 1)
    for at, (time, session, ttl) in reversed(list(enumerate(events))):
        if ttl > 0:
            changes[at] += 1
            changes[min(bisect_left(times, time + ttl), following.get(session, len(events)))] -= 1
        following[session] = at
    return list(accumulate(changes[:-1]))
