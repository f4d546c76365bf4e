"""Right answers to `count_covering`."""

from bisect import bisect_right
from collections import Counter

Bookings = list[tuple[int, int]]


def quadratic_sum_of_a_slice(bookings: Bookings, moments: list[int]) -> list[int]:
    changes: Counter[int] = Counter(start for start, end in bookings if start < end)
    changes.subtract(end for start, end in bookings if start < end)
    times = sorted(changes)
    steps = [changes[time] for time in times]
    counts = {moment: sum(steps[: bisect_right(times, moment)]) for moment in set(moments)}
    return [counts[moment] for moment in moments]


def quadratic_sort(bookings: Bookings, moments: list[int]) -> list[int]:
    pending, ends, counts = sorted(bookings, reverse=True), [], {}
    for moment in sorted(set(moments)):
        while pending and pending[-1][0] <= moment:
            ends.append(pending.pop()[1])
        ends.sort()
        del ends[: bisect_right(ends, moment)]
        counts[moment] = len(ends)
    return [counts[moment] for moment in moments]


def efficient_events(bookings: Bookings, moments: list[int]) -> list[int]:
    events = [(moment, 2, index) for index, moment in enumerate(moments)]
    for start, end in bookings:
        if start < end:
            events += [(start, 1, 0), (end, -1, 0)]
    counts, running = [0] * len(moments), 0
    for _, step, index in sorted(events):
        if step == 2:
            counts[index] = running
        else:
            running += step
    return counts
