"""Right answers to `realised_gains_fifo`."""

from collections import deque
from collections.abc import Callable
from typing import Any

Trades = list[tuple[int, int, int]]
Gains = list[tuple[int, int] | None]


def _gains(trades: Trades, long_after: int, lots: Any, rest: Callable[[Any], Any]) -> Gains:
    gains: Gains = []
    held = 0
    for day, quantity, price in trades:
        if quantity > 0:
            lots.append([day, quantity, price])
        elif held + quantity < 0:
            gains.append(None)
            continue
        elif quantity:
            terms, wanted = [0, 0], -quantity
            while wanted:
                lot = lots[0]
                sold = min(wanted, lot[1])
                terms[day - lot[0] > long_after] += sold * (price - lot[2])
                wanted, lot[1] = wanted - sold, lot[1] - sold
                lots = lots if lot[1] else rest(lots)
            gains.append((terms[0], terms[1]))
        held += quantity
    return gains


def _without_first(lots: Any) -> Any:
    del lots[0]
    return lots


def quadratic_slices(trades: Trades, long_after: int) -> Gains:
    return _gains(trades, long_after, [], lambda lots: lots[1:])


def quadratic_pop_first(trades: Trades, long_after: int) -> Gains:
    return _gains(trades, long_after, [], _without_first)


def efficient_deque(trades: Trades, long_after: int) -> Gains:
    return _gains(trades, long_after, deque(), _without_first)


def pacer_cursor(trades: Trades, long_after: int) -> Gains:
    """The reference makes a list for each lot, and its limit would leave room for `pop(0)`."""
    lots = (trade for trade in trades if trade[1] > 0)
    gains: Gains = []
    held = bought = left = cost = 0
    for day, quantity, price in trades:
        if held + quantity < 0:
            gains.append(None)
            continue
        held += quantity
        if quantity < 0:
            terms, wanted = [0, 0], -quantity
            while wanted:
                if not left:
                    bought, left, cost = next(lots)
                sold = wanted if wanted < left else left
                terms[day - bought > long_after] += sold * (price - cost)
                wanted, left = wanted - sold, left - sold
            gains.append((terms[0], terms[1]))
    return gains
