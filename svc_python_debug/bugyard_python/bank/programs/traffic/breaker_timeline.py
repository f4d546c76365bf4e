"""Replay calls through a circuit breaker.

Each call is `(time, would_succeed)`, and times never decrease. The breaker starts closed. While
closed it lets calls through, and opens as soon as `threshold` of the last `window` calls since it
closed have failed, even if there have been fewer calls than that.

While open it refuses calls, until one comes at least its current pause after it opened; that call
makes it half-open and is the first trial. While half-open, `trials` successes close it, and one
failure opens it again with the pause doubled, up to at most 4 times `cooldown`. Successes count
afresh each time it becomes half-open. The pause is `cooldown` whenever it opens from closed.

Return `(refused, changes)`: the number of refused calls, and a `(time, state)` for each change,
the state being `"open"`, `"half-open"` or `"closed"`.
"""

from collections import deque
from itertools import accumulate
from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program


class Breaker:
    def __init__(self, threshold: int, window: int, cooldown: int, trials: int) -> None:
        self.threshold = threshold
        self.cooldown = cooldown
        self.trials = trials
        self.recent: deque[bool] = deque(maxlen=window)
        self.state = "closed"
        self.pause = cooldown
        self.opened_at = 0
        self.successes = 0
        self.changes: list[tuple[int, str]] = []

    def enter(self, state: str, now: int) -> None:
        self.state = state
        self.changes.append((now, state))

    def trip(self, now: int, pause: int) -> None:
        self.pause = min(pause, 4 * self.cooldown)
        self.opened_at = now
        self.recent.clear()
        self.enter("open", now)

    def allows(self, now: int) -> bool:
        if self.state == "open" and now - self.opened_at >= self.pause:
            self.successes = 0
            self.enter("half-open", now)
        return self.state != "open"

    def record(self, now: int, succeeded: bool) -> None:
        if self.state == "closed":
            self.recent.append(succeeded)
            if self.recent.count(False) >= self.threshold:
                self.trip(now, self.cooldown)
        elif succeeded:
            self.successes += 1
            if self.successes >= self.trials:
                self.enter("closed", now)
        else:
            self.trip(now, self.pause * 2)


def breaker_timeline(
    calls: list[tuple[int, bool]], threshold: int, window: int, cooldown: int, trials: int
) -> tuple[int, list[tuple[int, str]]]:
    breaker = Breaker(threshold, window, cooldown, trials)
    refused = 0
    for time, succeeded in calls:
        if breaker.allows(time):
            breaker.record(time, succeeded)
        else:
            refused += 1
    return refused, breaker.changes


def make_input(rng: Random) -> tuple[Any, ...]:
    times = accumulate(rng.choices([0, 1, 1, 2, 3], k=rng.randint(8, 17)))
    health = rng.choice([0.15, 0.5, 0.6, 0.7])
    threshold = rng.choice([1, 2, 2, 3])
    return (
        [(time, rng.random() < health) for time in times],
        threshold,
        threshold + rng.randint(0, 2),
        rng.choice([1, 1, 2, 3]),
        rng.choice([1, 2, 2]),
    )


PROGRAM = Program(
    entry=breaker_timeline,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(Category.MISSING_EDGE_CASE, "        self.recent.clear()\n", ""),
        Bug(
            Category.WRONG_VARIABLE,
            "self.trip(now, self.pause * 2)",
            "self.trip(now, self.cooldown * 2)",
        ),
        Bug(Category.MISSING_EDGE_CASE, "            self.successes = 0\n", ""),
        Bug(Category.WRONG_RETURN, 'return self.state != "open"', 'return self.state == "closed"'),
    ],
)
