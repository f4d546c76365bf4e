"""Right answers to `evacuation_distances`."""

from collections import deque
from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import count

Steps = list[list[int | None]]
Cell = tuple[int, int]


def _exits(plan: list[str]) -> list[Cell]:
    return [(y, x) for y, row in enumerate(plan) for x, mark in enumerate(row) if mark == "E"]


def _leading_to(plan: list[str], y: int, x: int) -> Iterator[Cell]:
    for row, column, marks in (
        (y - 1, x, "."),
        (y + 1, x, "."),
        (y, x - 1, ".>"),
        (y, x + 1, ".<"),
    ):
        if 0 <= row < len(plan) and 0 <= column < len(plan[0]) and plan[row][column] in marks:
            yield row, column


def _rows(plan: list[str], steps: dict[Cell, int]) -> Steps:
    return [[steps.get((y, x)) for x in range(len(row))] for y, row in enumerate(plan)]


def quadratic_in_queue(plan: list[str]) -> Steps:
    queue = deque(_exits(plan))
    steps = dict.fromkeys(queue, 0)
    while queue:
        cell = queue.popleft()
        for other in _leading_to(plan, *cell):
            if other not in steps and other not in queue:
                steps[other] = steps[cell] + 1
                queue.append(other)
    return _rows(plan, steps)


def quadratic_rounds(plan: list[str]) -> Steps:
    fresh = set(_exits(plan))
    steps: dict[Cell, int] = {}
    for distance in count():
        if not fresh:
            break
        steps = steps | dict.fromkeys(fresh, distance)
        fresh = {
            other for cell in fresh for other in _leading_to(plan, *cell) if other not in steps
        }
    return _rows(plan, steps)


def tolerated_pop_first(plan: list[str]) -> Steps:
    queue = _exits(plan)
    steps = dict.fromkeys(queue, 0)
    while queue:
        cell = queue.pop(0)
        for other in _leading_to(plan, *cell):
            if other not in steps:
                steps[other] = steps[cell] + 1
                queue.append(other)
    return _rows(plan, steps)


def efficient_dijkstra(plan: list[str]) -> Steps:
    nearest = [(0, cell) for cell in _exits(plan)]
    steps: dict[Cell, int] = {}
    while nearest:
        distance, cell = heappop(nearest)
        if cell not in steps:
            steps[cell] = distance
            for other in _leading_to(plan, *cell):
                if other not in steps:
                    heappush(nearest, (distance + 1, other))
    return _rows(plan, steps)


def pacer_rows(plan: list[str]) -> Steps:
    """The reference keys dicts by cell, and its limit would leave room for copying a queue."""
    steps: Steps = [[0 if mark == "E" else None for mark in row] for row in plan]
    queue = deque((y, x, 1) for y, x in _exits(plan))
    while queue:
        y, x, distance = queue.popleft()
        for row, column in _leading_to(plan, y, x):
            if steps[row][column] is None:
                steps[row][column] = distance
                queue.append((row, column, distance + 1))
    return steps


def quadratic_slices(plan: list[str]) -> Steps:
    queue = _exits(plan)
    steps = dict.fromkeys(queue, 0)
    while queue:
        cell, queue = queue[0], queue[1:]
        for other in _leading_to(plan, *cell):
            if other not in steps:
                steps[other] = steps[cell] + 1
                queue.append(other)
    return _rows(plan, steps)
