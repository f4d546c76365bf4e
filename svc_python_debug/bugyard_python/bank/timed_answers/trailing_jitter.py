"""Right answers to `trailing_jitter`."""

from bisect import bisect_left, insort
from collections import deque
from collections.abc import Callable
from heapq import heappop, heappush

Samples = list[int | None]


def _jitter(samples: Samples, width: int, drop: Callable[[list[int], int], object]) -> Samples:
    if width < 1:
        raise ValueError("no window")
    window: list[int] = []
    jitter: Samples = []
    for at, sample in enumerate(samples):
        if at >= width and (leaving := samples[at - width]) is not None:
            drop(window, leaving)
        if sample is not None:
            insort(window, sample)
        jitter.append(window[-1] - window[0] if window else None)
    return jitter


def quadratic_remove(samples: Samples, width: int) -> Samples:
    return _jitter(samples, width, list.remove)


def tolerated_insort(samples: Samples, width: int) -> Samples:
    return _jitter(samples, width, lambda window, value: window.pop(bisect_left(window, value)))


def quadratic_rescan(samples: Samples, width: int) -> Samples:
    """Looks through the window only when its largest or smallest sample leaves."""
    if width < 1:
        raise ValueError("no window")
    window: deque[int] = deque()
    jitter: Samples = []
    low = high = 0
    for at, sample in enumerate(samples):
        if at >= width and samples[at - width] is not None:
            leaving = window.popleft()
            low = min(window, default=0) if leaving == low else low
            high = max(window, default=0) if leaving == high else high
        if sample is not None:
            low, high = (min(low, sample), max(high, sample)) if window else (sample, sample)
            window.append(sample)
        jitter.append(high - low if window else None)
    return jitter


def efficient_heaps(samples: Samples, width: int) -> Samples:
    if width < 1:
        raise ValueError("no window")
    lows: list[tuple[int, int]] = []
    highs: list[tuple[int, int]] = []
    jitter: Samples = []
    for at, sample in enumerate(samples):
        if sample is not None:
            heappush(lows, (sample, at))
            heappush(highs, (-sample, at))
        for heap in (lows, highs):
            while heap and heap[0][1] <= at - width:
                heappop(heap)
        jitter.append(-highs[0][0] - lows[0][0] if lows else None)
    return jitter


def quadratic_slices(samples: Samples, width: int) -> Samples:
    if width < 1:
        raise ValueError("no window")
    jitter: Samples = [None] * len(samples)
    for sign in (1, -1):
        leaders: list[tuple[int, int]] = []
        for at, sample in enumerate(samples):
            if sample is not None:
                while leaders and leaders[-1][1] <= sign * sample:
                    leaders.pop()
                leaders.append((at, sign * sample))
            if leaders and leaders[0][0] <= at - width:
                leaders = leaders[1:]
            if leaders:
                jitter[at] = (jitter[at] or 0) + leaders[0][1]
    return jitter
