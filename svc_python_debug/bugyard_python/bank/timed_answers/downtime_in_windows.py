"""Right answers to `downtime_in_windows`."""

from bisect import bisect_left, bisect_right
from itertools import chain, pairwise

Events = list[tuple[int, str]]
Windows = list[tuple[int, int]]


def quadratic_sum_of_a_slice(events: Events, windows: Windows) -> list[int]:
    horizon = max((end for _, end in windows), default=0)
    ordered = sorted(events)
    outages = [
        (time, max(time, until))
        for (time, state), (until, _) in pairwise([*ordered, (horizon, "up")])
        if state == "down"
    ]
    starts, ends = [start for start, _ in outages], [end for _, end in outages]
    lengths = [end - start for start, end in outages]
    totals = []
    for start, end in windows:
        first, stop = bisect_right(ends, start), bisect_left(starts, end)
        if start >= end or first >= stop:
            totals.append(0)
            continue
        outside = max(0, start - starts[first]) + max(0, ends[stop - 1] - end)
        totals.append(sum(lengths[first:stop]) - outside)
    return totals


def efficient_sweep(events: Events, windows: Windows) -> list[int]:
    states, before = dict(events), {}
    total, previous, state = 0, 0, "up"
    for time in sorted({*states, *chain.from_iterable(windows)}):
        if state == "down":
            total += time - previous
        before[time], previous, state = total, time, states.get(time, state)
    return [max(0, before[end] - before[start]) for start, end in windows]
