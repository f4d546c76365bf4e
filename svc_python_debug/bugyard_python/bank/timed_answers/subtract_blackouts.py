"""Right answers to `subtract_blackouts`."""

from bisect import bisect_right
from collections.abc import Iterable

Periods = list[tuple[int, int]]


def _merged(blackouts: Periods) -> Periods:
    merged: Periods = []
    for start, end in sorted(period for period in blackouts if period[0] < period[1]):
        if merged and start <= merged[-1][1]:
            merged[-1] = (merged[-1][0], max(merged[-1][1], end))
        else:
            merged.append((start, end))
    return merged


def _gaps(start: int, end: int, blackouts: Iterable[tuple[int, int]]) -> Periods:
    gaps = []
    for low, high in blackouts:
        if low >= end:
            break
        if start < low:
            gaps.append((start, low))
        start = high
    return [*gaps, (start, end)] if start < end else gaps


def quadratic_slice(windows: Periods, blackouts: Periods) -> list[Periods]:
    merged = _merged(blackouts)
    ends = [end for _, end in merged]
    return [_gaps(start, end, merged[bisect_right(ends, start) :]) for start, end in windows]


def efficient_bisect(windows: Periods, blackouts: Periods) -> list[Periods]:
    merged, free = _merged(blackouts), []
    for start, end in windows:
        first = bisect_right(merged, start, key=lambda period: period[1])
        free.append(_gaps(start, end, (merged[at] for at in range(first, len(merged)))))
    return free
