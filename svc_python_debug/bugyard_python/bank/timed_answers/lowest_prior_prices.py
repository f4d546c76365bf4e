"""Right answers to `lowest_prior_prices`."""

from bisect import bisect_right
from collections.abc import Callable
from heapq import heappop, heappush
from itertools import pairwise

Changes = list[tuple[int, int]]


def quadratic_min_of_a_slice(changes: Changes, lookback: int) -> list[int | None]:
    days, prices = [day for day, _ in changes], [price for _, price in changes]
    shown: list[int | None] = [None] * len(changes)
    for at, (day, price) in enumerate(changes):
        if at and price < prices[at - 1]:
            lowest = min(prices[max(bisect_right(days, day - lookback) - 1, 0) : at])
            shown[at] = lowest if price < lowest else None
    return shown


def _shown(changes: Changes, lookback: int, rest: Callable[[Changes], Changes]) -> list[int | None]:
    rising: Changes = []
    shown: list[int | None] = [None] * len(changes)
    for at, ((_, before), (day, price)) in enumerate(pairwise(changes), 1):
        while rising and rising[-1][1] >= before:
            rising.pop()
        rising.append((day, before))
        while rising[0][0] <= day - lookback:
            rising = rest(rising)
        shown[at] = rising[0][1] if price < rising[0][1] else None
    return shown


def quadratic_slices(changes: Changes, lookback: int) -> list[int | None]:
    return _shown(changes, lookback, lambda rising: rising[1:])


def tolerated_pop_first(changes: Changes, lookback: int) -> list[int | None]:
    def rest(rising: Changes) -> Changes:
        rising.pop(0)
        return rising

    return _shown(changes, lookback, rest)


def pacer_heap(changes: Changes, lookback: int) -> list[int | None]:
    """The reference is linear, and its limit would be too tight for a table of minima."""
    cheapest: Changes = []
    shown: list[int | None] = [None] * len(changes)
    for at, ((_, before), (day, price)) in enumerate(pairwise(changes), 1):
        heappush(cheapest, (before, day))
        while cheapest[0][1] <= day - lookback:
            heappop(cheapest)
        shown[at] = cheapest[0][0] if price < cheapest[0][0] else None
    return shown


def efficient_sparse_table(changes: Changes, lookback: int) -> list[int | None]:
    days, table = [day for day, _ in changes], [[price for _, price in changes]]
    while (reach := 2 ** (len(table) - 1)) < len(table[-1]):
        table.append([min(pair) for pair in zip(table[-1], table[-1][reach:], strict=False)])
    shown: list[int | None] = [None] * len(changes)
    for at, (day, price) in enumerate(changes[1:], 1):
        first = max(bisect_right(days, day - lookback) - 1, 0)
        level = (at - first).bit_length() - 1
        lowest = min(table[level][first], table[level][at - 2**level])
        shown[at] = lowest if price < lowest else None
    return shown
