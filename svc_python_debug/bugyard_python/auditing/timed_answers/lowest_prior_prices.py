"""Right answers to `lowest_prior_prices`."""

from bisect import bisect_right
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


def quadratic_pop_first(changes: Changes, lookback: int) -> list[int | None]:
    rising: Changes = []
    shown: list[int | None] = [None] * len(changes)
    for at, ((_, before), (day, price)) in enumerate(pairwise(changes), 1):
        while rising and rising[-1][1] >= before:
            rising.pop()
        rising.append((day, before))
        while rising[0][0] <= day - lookback:
            rising.pop(0)
        shown[at] = rising[0][1] if price < rising[0][1] else None
    return shown


def efficient_heap(changes: Changes, lookback: int) -> list[int | None]:
    cheapest: Changes = []
    shown: list[int | None] = [None] * len(changes)
    for at, ((_, before), (day, price)) in enumerate(pairwise(changes), 1):
        heappush(cheapest, (before, day))
        while cheapest[0][1] <= day - lookback:
            heappop(cheapest)
        shown[at] = cheapest[0][0] if price < cheapest[0][0] else None
    return shown
