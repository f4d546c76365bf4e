"""Answer requests with a token bucket, saying how long refused ones must wait.

The bucket is full, with `capacity` tokens, at time 0. At every positive multiple of `period` it
gains `refill` tokens (1 or more), up to its capacity, before any request of that moment. Each
request is `(time, cost)`, and times never decrease. If the bucket has `cost` tokens they are taken
and the answer is 0. Otherwise nothing is taken, and the answer is the time until it would have
enough if nobody else came, or None if the cost exceeds the capacity. Return the answers in order.
"""

from itertools import accumulate
from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program


class Bucket:
    def __init__(self, capacity: int, refill: int, period: int) -> None:
        self.capacity = capacity
        self.refill = refill
        self.period = period
        self.tokens = capacity
        self.refilled_at = 0

    def advance(self, now: int) -> None:
        ticks = (now - self.refilled_at) // self.period
        self.tokens = min(self.capacity, self.tokens + ticks * self.refill)
        self.refilled_at += ticks * self.period

    def take(self, now: int, cost: int) -> int | None:
        if cost > self.capacity:
            return None
        self.advance(now)
        if cost <= self.tokens:
            self.tokens -= cost
            return 0
        ticks = (cost - self.tokens + self.refill - 1) // self.refill
        return self.refilled_at + ticks * self.period - now


def bucket_retry_after(
    requests: list[tuple[int, int]], capacity: int, refill: int, period: int
) -> list[int | None]:
    bucket = Bucket(capacity, refill, period)
    return [bucket.take(time, cost) for time, cost in requests]


def make_input(rng: Random) -> tuple[Any, ...]:
    times = accumulate(rng.choices([0, 1, 1, 2, 3, 7], k=rng.randint(0, 12)))
    return (
        [(time, rng.randint(0, 5)) for time in times],
        rng.randint(3, 6),
        rng.randint(1, 3),
        rng.randint(1, 5),
    )


PROGRAM = Program(
    entry=bucket_retry_after,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(
            Category.WRONG_VARIABLE,
            "self.refilled_at += ticks * self.period",
            "self.refilled_at = now",
        ),
        Bug(
            Category.TYPE_ERROR,
            "(now - self.refilled_at) // self.period",
            "round((now - self.refilled_at) / self.period)",
        ),
        Bug(
            Category.WRONG_RETURN,
            "return self.refilled_at + ticks * self.period - now",
            "return ticks * self.period",
        ),
    ],
)
