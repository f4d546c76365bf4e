"""Right answers to `promise_dates`."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable
from itertools import accumulate

Pairs = list[tuple[int, int]]


def _promises(
    on_hand: int, deliveries: Pairs, orders: Pairs, rest: Callable[[Pairs], Pairs]
) -> list[int | None]:
    coming, spare = sorted(deliveries), on_hand + sum(units for _, units in deliveries)
    promised: list[int | None] = []
    today = 0
    for wanted, units in orders:
        if units > spare:
            promised.append(None)
            continue
        spare -= units
        on_hand -= units
        while on_hand < 0:
            today, on_hand = coming[0][0], on_hand + coming[0][1]
            coming = rest(coming)
        promised.append(max(wanted, today))
    return promised


def quadratic_slices(on_hand: int, deliveries: Pairs, orders: Pairs) -> list[int | None]:
    return _promises(on_hand, deliveries, orders, lambda coming: coming[1:])


def quadratic_pop_first(on_hand: int, deliveries: Pairs, orders: Pairs) -> list[int | None]:
    def rest(coming: Pairs) -> Pairs:
        coming.pop(0)
        return coming

    return _promises(on_hand, deliveries, orders, rest)


def efficient_bisect(on_hand: int, deliveries: Pairs, orders: Pairs) -> list[int | None]:
    arriving = Counter({0: on_hand})
    for day, units in deliveries:
        arriving[day] += units
    days = sorted(arriving)
    supply, reserved = list(accumulate(arriving[day] for day in days)), 0
    promised: list[int | None] = []
    for wanted, units in orders:
        at = bisect_left(supply, reserved + units)
        promised.append(max(wanted, days[at]) if at < len(days) else None)
        reserved += units if at < len(days) else 0
    return promised
