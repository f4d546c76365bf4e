"""Right answers to `best_rental_income`."""

from bisect import bisect_right
from heapq import heappop, heappush
from itertools import accumulate
from operator import itemgetter

Offers = list[tuple[int, int, int]]


def quadratic_max_of_a_slice(offers: Offers, cleaning: int, horizons: list[int]) -> list[int]:
    ordered = sorted((offer for offer in offers if offer[2] > 0), key=itemgetter(1))
    ends, totals = [end for _, end, _ in ordered], [0]
    for start, _, pay in ordered:
        totals.append(pay + max(totals[: bisect_right(ends, start - cleaning) + 1]))
    best = list(accumulate(totals, max))
    return [best[bisect_right(ends, day)] for day in horizons]


def efficient_heap(offers: Offers, cleaning: int, horizons: list[int]) -> list[int]:
    running: list[tuple[int, int]] = []
    totals, banked = [], 0
    for start, end, pay in sorted(offers):
        while running and running[0][0] + cleaning <= start:
            banked = max(banked, heappop(running)[1])
        heappush(running, (end, banked + pay))
        totals.append((end, banked + pay))
    totals.sort()
    best = list(accumulate((total for _, total in totals), max, initial=0))
    return [best[bisect_right(totals, day, key=itemgetter(0))] for day in horizons]
