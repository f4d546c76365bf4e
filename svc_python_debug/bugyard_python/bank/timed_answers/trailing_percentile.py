"""Right answers to `trailing_percentile`."""

from bisect import bisect_left, bisect_right, insort
from collections.abc import Callable
from heapq import heappop, heappush

Samples = list[tuple[int, int | None]]


def _percentiles(
    samples: Samples,
    span: int,
    percent: int,
    drop: Callable[[list[int], int], object],
    add: Callable[[list[int], int], object],
) -> list[int | None]:
    window: list[int] = []
    found: list[int | None] = []
    first = 0
    for time, value in samples:
        while samples[first][0] <= time - span:
            if (leaving := samples[first][1]) is not None:
                drop(window, leaving)
            first += 1
        if value is not None:
            add(window, value)
        found.append(window[max((len(window) * percent - 1) // 100, 0)] if window else None)
    return found


def _drop(window: list[int], value: int) -> None:
    del window[bisect_left(window, value)]


def quadratic_remove(samples: Samples, span: int, percent: int) -> list[int | None]:
    return _percentiles(samples, span, percent, list.remove, insort)


def quadratic_sort(samples: Samples, span: int, percent: int) -> list[int | None]:
    def add(window: list[int], value: int) -> None:
        window.append(value)
        window.sort()

    return _percentiles(samples, span, percent, _drop, add)


def tolerated_insort(samples: Samples, span: int, percent: int) -> list[int | None]:
    return _percentiles(samples, span, percent, _drop, insort)


def efficient_fenwick(samples: Samples, span: int, percent: int) -> list[int | None]:
    values = sorted({value for _, value in samples if value is not None})
    tree = [0] * (1 + 2 ** len(values).bit_length())

    def add(value: int | None, step: int) -> None:
        node = len(tree) if value is None else bisect_right(values, value)
        while node < len(tree):
            tree[node] += step
            node += node & -node

    found: list[int | None] = []
    first = 0
    for time, value in samples:
        while samples[first][0] <= time - span:
            add(samples[first][1], -1)
            first += 1
        add(value, 1)
        found.append(
            values[_below(tree, max(-(-tree[-1] * percent // 100), 1))] if tree[-1] else None
        )
    return found


def _below(tree: list[int], rank: int) -> int:
    node, step = 0, len(tree) // 2
    while step:
        if tree[node + step] < rank:
            node += step
            rank -= tree[node]
        step //= 2
    return node


def pacer_two_heaps(samples: Samples, span: int, percent: int) -> list[int | None]:
    """The reference shifts a sorted list, so its limit would let scans of that list through."""
    low: list[tuple[int, int]] = []
    high: list[tuple[int, int]] = []
    is_low, found = [False] * len(samples), []
    first = size = lows = 0
    for at, (time, value) in enumerate(samples):
        while samples[first][0] <= time - span:
            size -= samples[first][1] is not None
            lows -= is_low[first]
            first += 1
        if value is not None:
            size += 1
            is_low[at] = bool(low) and value < -low[0][0]
            heappush(*((low, (-value, at)) if is_low[at] else (high, (value, at))))
            lows += is_low[at]
        rank = size and max(-(-size * percent // 100), 1)
        while lows != rank or (low and low[0][1] < first):
            source, target = (high, low) if lows < rank else (low, high)
            key, place = heappop(source)
            if place >= first:
                heappush(target, (-key, place))
                is_low[place] = target is low
                lows += 1 if is_low[place] else -1
        found.append(-low[0][0] if size else None)
    return found
