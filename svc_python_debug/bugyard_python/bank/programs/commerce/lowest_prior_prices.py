"""Find the reference price that a shop must show beside each price change.

`changes` holds `(day, price)` pairs in strictly increasing order of day. A price is in force from
its day until the day before the next change. For each change, return the lowest price that was in
force on any of the `lookback` (1 or more) days before its day, but only if the new price is
strictly lower than that. Otherwise, and for the first change, the entry is None.
"""

from collections import deque
from random import Random

from bugyard_python.authoring import Bug, Category, Program, Slow


def lowest_prior_prices(changes: list[tuple[int, int]], lookback: int) -> list[int | None]:
    window: deque[tuple[int, int]] = deque()
    shown: list[int | None] = []
    previous = None
    for day, price in changes:
        if previous is not None:
            while window and window[-1][1] >= previous:
                window.pop()
            window.append((day - 1, previous))
        while window and window[0][0] < day - lookback:
            window.popleft()
        shown.append(window[0][1] if window and price < window[0][1] else None)
        previous = price
    return shown


def look_back_each_time(changes: list[tuple[int, int]], lookback: int) -> list[int | None]:
    shown: list[int | None] = []
    for position, (day, price) in enumerate(changes):
        lowest = None
        for index in range(position):
            last_day = changes[index + 1][0] - 1
            earlier = changes[index][1]
            if last_day >= day - lookback and (lowest is None or earlier < lowest):
                lowest = earlier
        shown.append(lowest if lowest is not None and price < lowest else None)
    return shown


def make_input(rng: Random) -> tuple[object, ...]:
    days = sorted(rng.sample(range(24), rng.choice([0, 2, 5, 6, 7, 8, 9, 10, 11, 12])))
    return [(day, rng.randint(0, 8)) for day in days], rng.randint(1, 6)


def make_large_input(rng: Random) -> tuple[object, ...]:
    # A long rise keeps every price in play, and they leave the window while the price falls.
    changes = [(day, 1000 + 2 * day + rng.randrange(2)) for day in range(50_000)]
    falling = range(50_000, 100_000, 10)
    return changes + [(day, 290_000 - 2 * day - rng.randrange(9)) for day in falling], 50_000


PROGRAM = Program(
    entry=lowest_prior_prices,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(Category.TYPE_ERROR, "if previous is not None:", "if previous:"),
        Bug(
            Category.MISSING_EDGE_CASE,
            "while window and window[0][0]",
            "if window and window[0][0]",
        ),
        Bug(Category.WRONG_VARIABLE, "window[-1][1] >= previous", "window[-1][1] >= price"),
    ],
    slow=Slow(look_back_each_time, make_large_input),
)
