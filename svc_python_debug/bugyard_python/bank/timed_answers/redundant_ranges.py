"""Right answers to `redundant_ranges`."""

from collections import defaultdict

Ranges = list[tuple[int, int]]


def quadratic_max_of_a_slice(ranges: Ranges) -> list[int]:
    redundant = []
    highs: list[int] = []
    for _, negated, at in sorted((min(ends), -max(ends), at) for at, ends in enumerate(ranges)):
        if highs and max(highs) >= -negated:
            redundant.append(at)
        else:
            highs.append(-negated)
    return sorted(redundant)


def efficient_groups(ranges: Ranges) -> list[int]:
    by_low = defaultdict(list)
    for at, ends in enumerate(ranges):
        low, high = sorted(ends)
        by_low[low].append((high, at))
    needed, reach = set(), -float("inf")
    for low in sorted(by_low):
        high, at = max(by_low[low], key=lambda entry: entry[0])
        if high > reach:
            needed.add(at)
            reach = high
    return [at for at in range(len(ranges)) if at not in needed]
