"""Track how many sessions are alive in a store with per-entry expiry.

Each event is `(time, session, ttl)`, and times never decrease. A positive `ttl` creates the
session or replaces its expiry with `time + ttl`, even if that is sooner than before. A `ttl` of 0
or less ends the session, if it exists. A session is dead from the moment of its expiry onwards.
Return, for each event, the number of sessions alive just after it.
"""

from heapq import heappop, heappush
from itertools import accumulate
from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program, Slow


def drop_expired(expiries: dict[int, int], schedule: list[tuple[int, int]], now: int) -> None:
    while schedule and schedule[0][0] <= now:
        deadline, session = heappop(schedule)
        if expiries.get(session) == deadline:
            del expiries[session]


def live_session_counts(events: list[tuple[int, int, int]]) -> list[int]:
    expiries: dict[int, int] = {}
    schedule: list[tuple[int, int]] = []
    counts = []
    for time, session, ttl in events:
        drop_expired(expiries, schedule, time)
        if ttl > 0:
            expiries[session] = time + ttl
            heappush(schedule, (time + ttl, session))
        else:
            expiries.pop(session, None)
        counts.append(len(expiries))
    return counts


def count_by_sweeping(events: list[tuple[int, int, int]]) -> list[int]:
    expiries = {}
    counts = []
    for time, session, ttl in events:
        expiries[session] = time + ttl
        alive = set()
        for other, deadline in expiries.items():
            if deadline > time:
                alive.add(other)
        counts.append(len(alive))
    return counts


def make_input(rng: Random) -> tuple[Any, ...]:
    times = accumulate(
        rng.choices([0, 1, 1, 2, 3], k=rng.choice([0, 3, 6, 8, 9, 10, 11, 12, 13, 14]))
    )
    return ([(time, rng.randrange(4), rng.randint(-1, 7)) for time in times],)


def make_large_input(rng: Random) -> tuple[Any, ...]:
    sessions = [*range(26_000), *rng.choices(range(26_000), k=26_000)]
    return ([(time, session, rng.randint(1, 400_000)) for time, session in enumerate(sessions)],)


PROGRAM = Program(
    entry=live_session_counts,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(
            Category.WRONG_VARIABLE,
            "expiries.get(session) == deadline",
            "expiries.get(session, 0) >= deadline",
        ),
        Bug(Category.MISSING_EDGE_CASE, "expiries.pop(session, None)", "del expiries[session]"),
        Bug(Category.MISSING_EDGE_CASE, "while schedule and", "if schedule and"),
    ],
    slow=Slow(count_by_sweeping, make_large_input),
)
