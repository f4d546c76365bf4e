"""Compute the gain on each sale of a share, oldest purchases first.

`trades` is a list of `(day, quantity, price)` in order of day. A positive quantity buys, a
negative one sells, and 0 is ignored. A sale uses up the earliest bought shares still held, and
gains the sale price less the purchase price on each. The gain on shares held for more than
`long_after` days is long-term and the rest is short-term. A sale of more shares than are held is
refused and changes nothing. Return one entry per sale: the tuple `(short_term, long_term)`, or
None if refused.
"""

from collections import deque
from random import Random

from bugyard_python.authoring import Bug, Category, Program, Slow


def sell(
    lots: deque[list[int]], day: int, wanted: int, price: int, long_after: int
) -> tuple[int, int]:
    short_term = long_term = 0
    while wanted > 0:
        bought, left, cost = lots[0]
        taken = min(left, wanted)
        if day - bought > long_after:
            long_term += taken * (price - cost)
        else:
            short_term += taken * (price - cost)
        wanted -= taken
        lots[0][1] -= taken
        if taken == left:
            lots.popleft()
    return short_term, long_term


def realised_gains_fifo(
    trades: list[tuple[int, int, int]], long_after: int
) -> list[tuple[int, int] | None]:
    lots: deque[list[int]] = deque()
    held = 0
    gains: list[tuple[int, int] | None] = []
    for day, quantity, price in trades:
        if held + quantity < 0:
            gains.append(None)
            continue
        held += quantity
        if quantity > 0:
            lots.append([day, quantity, price])
        elif quantity < 0:
            gains.append(sell(lots, day, -quantity, price, long_after))
    return gains


def rescan_purchases(
    trades: list[tuple[int, int, int]], long_after: int
) -> list[tuple[int, int] | None]:
    left = [max(quantity, 0) for _, quantity, _ in trades]
    gains: list[tuple[int, int] | None] = []
    for position, (day, quantity, price) in enumerate(trades):
        if quantity >= 0:
            continue
        wanted = -quantity
        if wanted > sum(left[:position]):
            gains.append(None)
            continue
        terms = [0, 0]
        for index in range(position):
            bought, _, cost = trades[index]
            taken = min(left[index], wanted)
            terms[1 if day - bought > long_after else 0] += taken * (price - cost)
            left[index] -= taken
            wanted -= taken
        gains.append((terms[0], terms[1]))
    return gains


def make_input(rng: Random) -> tuple[object, ...]:
    days = sorted(rng.choices(range(10), k=rng.randint(2, 9)))
    return [
        (day, rng.randint(1, 5) if index < 2 else rng.randint(-5, 3), rng.randint(5, 15))
        for index, day in enumerate(days)
    ], rng.randint(0, 5)


def make_large_input(rng: Random) -> tuple[object, ...]:
    trades = [(lot // 999, rng.randint(1, 3), rng.randint(50, 150)) for lot in range(205_000)]
    sales = [(206 + n // 99, -rng.randint(1, 205), rng.randint(50, 150)) for n in range(4000)]
    return trades + sales, 120


PROGRAM = Program(
    entry=realised_gains_fifo,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(Category.WRONG_VARIABLE, "        lots[0][1] -= taken\n", ""),
        Bug(Category.MISSING_EDGE_CASE, "elif quantity < 0:", "else:"),
        Bug(
            Category.WRONG_VARIABLE,
            "lots.append([day, quantity, price])",
            "lots.append([day, held, price])",
        ),
    ],
    slow=Slow(rescan_purchases, make_large_input),
)
