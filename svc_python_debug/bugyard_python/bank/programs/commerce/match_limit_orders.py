"""Match buy and sell orders on a marketplace.

An order is `(side, price, units)`, where side is `buy` or `sell` and units are positive; its id is
its position from 0. Orders arrive in list order. A new buy trades with waiting sells priced at or
below its price, cheapest first; a new sell trades with waiting buys priced at or above its price,
dearest first. At equal prices the older order goes first, even if partly filled. Each trade is as
large as both orders allow, at the waiting order's price. What is left of the new order then waits.
Return the trades in order, as `(new_id, waiting_id, price, units)` tuples.
"""

from heapq import heappop, heappush
from random import Random

from bugyard_python.authoring import Bug, Category, Program, Slow


def match_limit_orders(orders: list[tuple[str, int, int]]) -> list[tuple[int, int, int, int]]:
    bids: list[tuple[int, int]] = []
    asks: list[tuple[int, int]] = []
    left = [units for _, _, units in orders]
    trades = []
    for new, (side, price, _) in enumerate(orders):
        own, opposite, limit = (bids, asks, price) if side == "buy" else (asks, bids, -price)
        while left[new] > 0 and opposite and opposite[0][0] <= limit:
            waiting = opposite[0][1]
            units = min(left[new], left[waiting])
            trades.append((new, waiting, orders[waiting][1], units))
            left[new] -= units
            left[waiting] -= units
            if left[waiting] == 0:
                heappop(opposite)
        if left[new] > 0:
            heappush(own, (-limit, new))
    return trades


def scan_resting_orders(orders: list[tuple[str, int, int]]) -> list[tuple[int, int, int, int]]:
    left = [units for _, _, units in orders]
    trades = []
    for new, (side, price, _) in enumerate(orders):
        sign = 1 if side == "buy" else -1
        candidates = []
        for index in range(new):
            other_side, asked, _ = orders[index]
            if other_side != side and sign * asked <= sign * price and left[index] > 0:
                candidates.append((sign * asked, index))
        for _, waiting in sorted(candidates):
            units = min(left[new], left[waiting])
            if units > 0:
                trades.append((new, waiting, orders[waiting][1], units))
                left[new] -= units
                left[waiting] -= units
    return trades


def make_input(rng: Random) -> tuple[object, ...]:
    return (
        [
            (rng.choice(["buy", "sell"]), rng.randint(8, 11), rng.randint(1, 5))
            for _ in range(rng.randint(2, 10))
        ],
    )


def make_large_input(rng: Random) -> tuple[object, ...]:
    sides = rng.choices(["buy", "sell"], [1, 4], k=32_000)
    return (
        [
            (side, rng.randint(1000, 19_000) + 12_000 * (side == "sell"), rng.randint(1, 20))
            for side in sides
        ],
    )


PROGRAM = Program(
    entry=match_limit_orders,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(
            Category.WRONG_VARIABLE,
            "(new, waiting, orders[waiting][1], units)",
            "(new, waiting, price, units)",
        ),
        Bug(
            Category.MISSING_EDGE_CASE,
            "        if left[new] > 0:\n            heappush(own, (-limit, new))",
            "        heappush(own, (-limit, new))",
        ),
        Bug(
            Category.MISSING_EDGE_CASE,
            "while left[new] > 0 and opposite",
            "if left[new] > 0 and opposite",
        ),
    ],
    slow=Slow(scan_resting_orders, make_large_input),
)
