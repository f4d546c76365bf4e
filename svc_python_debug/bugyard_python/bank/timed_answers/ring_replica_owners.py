"""Right answers to `ring_replica_owners`."""

from bisect import bisect_left
from collections.abc import Iterable
from itertools import chain
from typing import Any

Tokens = list[tuple[int, Any]]


def _ring(tokens: Tokens, down: list[Any]) -> tuple[list[int], list[Any]]:
    ignored = set(down)
    live = sorted(token for token in tokens if token[1] not in ignored)
    return [position for position, _ in live], [node for _, node in live]


def _first_distinct(nodes: Iterable[Any], copies: int) -> list[Any]:
    found = []
    for node in nodes:
        if node not in found:
            found.append(node)
        if len(found) == copies:
            break
    return found


def quadratic_rotate(
    tokens: Tokens, size: int, down: list[Any], keys: list[int], copies: int
) -> list[list[Any]]:
    positions, nodes = _ring(tokens, down)
    starts = (bisect_left(positions, key % size) for key in keys)
    return [_first_distinct(chain(nodes[start:], nodes), copies) for start in starts]


def efficient_walk(
    tokens: Tokens, size: int, down: list[Any], keys: list[int], copies: int
) -> list[list[Any]]:
    positions, nodes = _ring(tokens, down)
    owners = []
    for key in keys:
        start = bisect_left(positions, key % size)
        walk = (nodes[(start + step) % len(nodes)] for step in range(len(nodes)))
        owners.append(_first_distinct(walk, copies))
    return owners
