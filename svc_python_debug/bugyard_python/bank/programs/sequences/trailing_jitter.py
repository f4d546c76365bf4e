"""Measure the jitter of a latency probe over a trailing window.

`samples` holds one integer per tick, or None where the probe was lost. For each tick, take the
last `width` ticks up to and including it (fewer at the start), and give the largest sample among
them minus the smallest, or None if all were lost. Return one value per tick. Raises ValueError if
`width` is less than 1.
"""

from collections import deque
from itertools import accumulate
from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program, Slow


def trailing_peaks(samples: list[int | None], width: int, sign: int) -> list[int | None]:
    leaders: deque[tuple[int, int]] = deque()
    peaks = []
    for tick, sample in enumerate(samples):
        if leaders and leaders[0][0] <= tick - width:
            leaders.popleft()
        if sample is not None:
            while leaders and leaders[-1][1] < sample * sign:
                leaders.pop()
            leaders.append((tick, sample * sign))
        peaks.append(leaders[0][1] * sign if leaders else None)
    return peaks


def trailing_jitter(samples: list[int | None], width: int) -> list[int | None]:
    if width < 1:
        raise ValueError("width must be positive")
    highs = trailing_peaks(samples, width, 1)
    lows = trailing_peaks(samples, width, -1)
    return [
        None if high is None or low is None else high - low
        for high, low in zip(highs, lows, strict=True)
    ]


def jitter_by_rescanning(samples: list[int | None], width: int) -> list[int | None]:
    if width < 1:
        raise ValueError("width must be positive")
    spreads: list[int | None] = []
    for tick in range(len(samples)):
        window = []
        for earlier, sample in enumerate(samples):
            if sample is not None and tick - width < earlier <= tick:
                window.append(sample)
        spreads.append(max(window) - min(window) if window else None)
    return spreads


def make_input(rng: Random) -> tuple[Any, ...]:
    return rng.choices([None, None, 0, 1, 2, 3, 5, 8, 9], k=rng.randint(0, 14)), rng.choice(
        [0, 1, 2, 2, 2, 3, 3, 3, 4, 4, 5, 6]
    )


def make_large_input(rng: Random) -> tuple[Any, ...]:
    # Each sample is the window's largest or smallest when it leaves.
    falling = accumulate((-rng.randint(1, 9) for _ in range(8000)), initial=900_000)
    return [*falling, *accumulate(rng.randint(1, 9) for _ in range(76_000))], 40_000


PROGRAM = Program(
    entry=trailing_jitter,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(Category.TYPE_ERROR, "if sample is not None:", "if sample:"),
        Bug(Category.MISSING_EDGE_CASE, "while leaders and", "if leaders and"),
        Bug(Category.WRONG_RETURN, "leaders[0][1] * sign if", "leaders[-1][1] * sign if"),
    ],
    slow=Slow(jitter_by_rescanning, make_large_input),
)
