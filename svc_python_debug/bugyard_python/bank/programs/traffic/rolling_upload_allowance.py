"""Enforce a per-user limit on bytes uploaded in a rolling window.

Each upload is `(time, user, size)`, with a size of 0 or more, and times never decrease. An
accepted upload counts against its user from its time until, but not including, `time + window`,
where `window` is 1 or more. An upload is accepted if it leaves its user's total at `limit` or
less; a refused one never counts. Return, for each upload, the user's remaining allowance after it,
or -1 if it was refused.
"""

from collections import deque
from itertools import accumulate
from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program, Slow


def rolling_upload_allowance(
    uploads: list[tuple[int, int, int]], window: int, limit: int
) -> list[int]:
    recent: deque[tuple[int, int, int]] = deque()
    totals: dict[int, int] = {}
    answers = []
    for time, user, size in uploads:
        while recent and recent[0][0] + window <= time:
            _, owner, released = recent.popleft()
            totals[owner] -= released
        total = totals.get(user, 0) + size
        if total > limit:
            answers.append(-1)
            continue
        totals[user] = total
        recent.append((time, user, size))
        answers.append(limit - total)
    return answers


def allowance_by_summing(uploads: list[tuple[int, int, int]], window: int, limit: int) -> list[int]:
    accepted: list[tuple[int, int, int]] = []
    answers = []
    for time, user, size in uploads:
        total = size
        for earlier, owner, amount in accepted:
            if owner == user and time - earlier < window:
                total += amount
        if total <= limit:
            accepted.append((time, user, size))
            answers.append(limit - total)
        else:
            answers.append(-1)
    return answers


def make_input(rng: Random) -> tuple[Any, ...]:
    times = accumulate(rng.choices([0, 0, 1, 1, 2, 4], k=rng.randint(0, 13)))
    return (
        [(time, rng.choice([0, 0, 1]), rng.randint(0, 5)) for time in times],
        rng.randint(1, 6),
        rng.randint(3, 9),
    )


def make_large_input(rng: Random) -> tuple[Any, ...]:
    # One user's burst fills the window, and has left it by the last uploads.
    times = [at // 9 for at in range(42_000)] + list(range(5000, 10_000, 2))
    return [(time, int(rng.random() < 0.01), rng.randint(1, 9)) for time in times], 5000, 200_000


PROGRAM = Program(
    entry=rolling_upload_allowance,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(Category.MISSING_EDGE_CASE, "while recent and", "if recent and"),
        Bug(
            Category.WRONG_VARIABLE,
            "            answers.append(-1)\n",
            "            answers.append(-1)\n            totals[user] = total\n",
        ),
        Bug(
            Category.WRONG_VARIABLE,
            "recent.append((time, user, size))",
            "recent.append((time, user, total))",
        ),
    ],
    slow=Slow(allowance_by_summing, make_large_input),
)
