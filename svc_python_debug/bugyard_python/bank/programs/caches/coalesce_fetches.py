"""Replay reads through a cache that merges concurrent fetches of a key.

Each request is `(time, key)`, and times never decrease. A fetch takes `latency` (1 or more). A
request made before the latest fetch of its key ends waits for that fetch. From the moment a fetch
ends, its result is cached for `ttl`, or for `negative_ttl` if the key is in `missing`; at exactly
that age it has expired. A request that finds a cached result is answered at once and does not
extend its life. Any other request starts a new fetch and waits for it. Return `(waits, fetches)`:
each request's waiting time in order, and a dict from each requested key to its number of fetches.
"""

from itertools import accumulate
from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program


def coalesce_fetches(
    requests: list[tuple[int, str]], latency: int, ttl: int, negative_ttl: int, missing: list[str]
) -> tuple[list[int], dict[str, int]]:
    ready_at: dict[str, int] = {}
    fetches: dict[str, int] = {}
    waits = []
    for time, key in requests:
        lifetime = negative_ttl if key in missing else ttl
        if key not in ready_at or time >= ready_at[key] + lifetime:
            ready_at[key] = time + latency
            fetches[key] = fetches.get(key, 0) + 1
        waits.append(max(0, ready_at[key] - time))
    return waits, fetches


def make_input(rng: Random) -> tuple[Any, ...]:
    times = accumulate(rng.choices([0, 1, 1, 2, 3], k=rng.randint(0, 13)))
    return (
        [(time, rng.choice("aabbc")) for time in times],
        rng.randint(1, 3),
        rng.randint(1, 5),
        rng.choice([0, 0, 1, 2]),
        rng.sample("abc", rng.randint(0, 2)),
    )


PROGRAM = Program(
    entry=coalesce_fetches,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(
            Category.TYPE_ERROR,
            "negative_ttl if key in missing else ttl",
            "(key in missing and negative_ttl) or ttl",
        ),
        Bug(
            Category.WRONG_VARIABLE,
            "ready_at[key] = time + latency",
            "ready_at[key] = ready_at.get(key, time) + latency",
        ),
        Bug(Category.MISSING_EDGE_CASE, "max(0, ready_at[key] - time)", "ready_at[key] - time"),
    ],
)
