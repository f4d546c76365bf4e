"""Right answers to `levels_between`."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress

Questions = list[tuple[int, int]]


def _top_down(parents: list[int]) -> Iterator[tuple[int, int]]:
    """Each category with its depth, before all that lie below it and next to them."""
    children = defaultdict(list)
    for child, parent in enumerate(parents):
        children[parent].append(child)
    pending = [(top, 0) for top in children[-1]]
    while pending:
        node, depth = pending.pop()
        yield node, depth
        pending += [(child, depth + 1) for child in children[node]]


def quadratic_index(parents: list[int], questions: Questions) -> list[int | None]:
    asked = defaultdict(list)
    for number, (upper, lower) in enumerate(questions):
        asked[lower].append((number, upper))
    path: list[int] = []
    steps: list[int | None] = [None] * len(questions)
    for node, depth in _top_down(parents):
        path[depth:] = [node]
        for number, upper in asked[node]:
            with suppress(ValueError):
                steps[number] = depth - path.index(upper)
    return steps


def efficient_lifting(parents: list[int], questions: Questions) -> list[int | None]:
    depths, jumps = dict(_top_down(parents)), [[*parents, -1]]
    for _ in range(len(parents).bit_length()):
        jumps.append([jumps[-1][node] for node in jumps[-1]])
    steps: list[int | None] = []
    for upper, lower in questions:
        gap, node = depths[lower] - depths[upper], lower
        for bit in range(max(gap, 0).bit_length()):
            if gap >> bit & 1:
                node = jumps[bit][node]
        steps.append(gap if node == upper else None)
    return steps
