"""Right answers to `reconcile_bank_lines`."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable
from heapq import heappop

Lines = list[tuple[int, int]]


def _matches(
    bank: Lines, book: Lines, tolerance: int, take: Callable[[Lines, int, int], int | None]
) -> list[int | None]:
    entries = defaultdict(list)
    for position, (day, cents) in sorted(enumerate(book), key=lambda entry: entry[1][0]):
        entries[cents].append((day, position))
    matches: list[int | None] = [None] * len(bank)
    for line, (day, cents) in sorted(enumerate(bank), key=lambda line: line[1][0]):
        matches[line] = take(entries[cents], day - tolerance, day + tolerance)
    return matches


def quadratic_remove(bank: Lines, book: Lines, tolerance: int) -> list[int | None]:
    def take(entries: Lines, first: int, last: int) -> int | None:
        near = entries[bisect_left(entries, (first,)) : bisect_left(entries, (last + 1,))]
        if not near:
            return None
        entries.remove(near[0])
        return near[0][1]

    return _matches(bank, book, tolerance, take)


def tolerated_pop(bank: Lines, book: Lines, tolerance: int) -> list[int | None]:
    def take(entries: Lines, first: int, last: int) -> int | None:
        at = bisect_left(entries, (first,))
        return entries.pop(at)[1] if at < len(entries) and entries[at][0] <= last else None

    return _matches(bank, book, tolerance, take)


def efficient_heaps(bank: Lines, book: Lines, tolerance: int) -> list[int | None]:
    def take(entries: Lines, first: int, last: int) -> int | None:
        while entries and entries[0][0] < first:
            heappop(entries)
        return heappop(entries)[1] if entries and entries[0][0] <= last else None

    return _matches(bank, book, tolerance, take)
