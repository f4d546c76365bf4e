"""Right answers to `clairvoyant_evictions`."""

from bisect import insort
from collections import defaultdict, deque
from heapq import heappop, heappush


def _due(trace: list[int], capacity: int) -> list[int]:
    """When each page is next used. Last uses get later times, the lowest page the latest."""
    if capacity < 1:
        raise ValueError("no room")
    following = {
        page: len(trace) + rank for rank, page in enumerate(sorted(set(trace), reverse=True))
    }
    due = [0] * len(trace)
    for at in reversed(range(len(trace))):
        due[at], following[trace[at]] = following[trace[at]], at
    return due


def quadratic_sort(trace: list[int], capacity: int) -> list[int]:
    pages: dict[int, int] = {}
    times: list[int] = []
    evicted = []
    for at, due in enumerate(_due(trace, capacity)):
        if pages.pop(at, None) is None and len(pages) == capacity:
            times.sort()
            evicted.append(pages.pop(times.pop()))
        pages[due] = trace[at]
        times.append(due)
    return evicted


def tolerated_insort(trace: list[int], capacity: int) -> list[int]:
    pages: dict[int, int] = {}
    times: list[int] = []
    evicted = []
    for at, due in enumerate(_due(trace, capacity)):
        if pages.pop(at, None) is not None:
            del times[0]
        elif len(pages) == capacity:
            evicted.append(pages.pop(times.pop()))
        pages[due] = trace[at]
        insort(times, due)
    return evicted


def efficient_queues(trace: list[int], capacity: int) -> list[int]:
    if capacity < 1:
        raise ValueError("no room")
    uses: dict[int, deque[int]] = defaultdict(deque)
    for at, page in enumerate(trace):
        uses[page].append(at)
    farthest: list[tuple[float, int]] = []
    cached: set[int] = set()
    evicted = []
    for page in trace:
        uses[page].popleft()
        if page not in cached and len(cached) == capacity:
            evicted.append(heappop(farthest)[1])
            cached.remove(evicted[-1])
        cached.add(page)
        heappush(farthest, (-uses[page][0] if uses[page] else -float("inf"), page))
    return evicted
