"""Right answers to `purge_by_tag`."""

from collections import defaultdict
from collections.abc import Callable
from itertools import compress
from operator import not_
from typing import Any

Operations = list[tuple[str, int, list[int]]]


def quadratic_disjoint(operations: Operations) -> tuple[list[int], list[int]]:
    stored, purged = {}, []
    for action, page, tags in operations:
        if action == "put":
            stored[page] = tags
            continue
        doomed = list(compress(stored, map(not_, map(set(tags).isdisjoint, stored.values()))))
        purged.append(len(doomed))
        for other in doomed:
            del stored[other]
    return purged, sorted(stored)


def _indexed(
    operations: Operations, pages: dict[int, Any], add: Callable[[Any, int], object]
) -> tuple[list[int], list[int]]:
    stored: dict[int, set[int]] = {}
    purged = []
    for action, page, tags in operations:
        doomed = {page} if action == "put" else set().union(*(pages[tag] for tag in tags))
        for other in doomed:
            for tag in stored.pop(other, ()):
                pages[tag].remove(other)
        if action == "put":
            stored[page] = set(tags)
            for tag in stored[page]:
                add(pages[tag], page)
        else:
            purged.append(len(doomed))
    return purged, sorted(stored)


def quadratic_remove(operations: Operations) -> tuple[list[int], list[int]]:
    return _indexed(operations, defaultdict(list), list.append)


def efficient_sets(operations: Operations) -> tuple[list[int], list[int]]:
    return _indexed(operations, defaultdict(set), set.add)
