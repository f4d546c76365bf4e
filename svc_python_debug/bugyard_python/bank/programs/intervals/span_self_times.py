"""Total the time that each operation of a trace spends outside its children.

A span is `(name, start, end, children)` and runs from the integer `start` up to `end`. Clocks
drift, so every span is first clipped to its parent's clipped period. A span with no length after
that is ignored with everything below it, and so is a root whose `end` is not after its `start`. A
span's self time is the part of its period that none of its direct children cover; children come in
any order and may overlap. Return a dict from name to the summed self time of the spans not
ignored, with totals of 0 included.
"""

from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program


def covered_length(periods: list[tuple[int, int]], floor: int) -> int:
    total = 0
    reached = floor
    for start, end in sorted(periods):
        if end > reached:
            total += end - max(start, reached)
            reached = end
    return total


def visit(span: tuple[Any, ...], low: int, high: int, totals: dict[str, int]) -> tuple[int, int]:
    name, start, end, children = span
    start, end = max(start, low), min(end, high)
    if start >= end:
        return low, low
    periods = [visit(child, start, end, totals) for child in children]
    own = end - start - covered_length(periods, start)
    totals[name] = totals.get(name, 0) + own
    return start, end


def span_self_times(root: tuple[Any, ...]) -> dict[str, int]:
    totals: dict[str, int] = {}
    visit(root, root[1], root[2], totals)
    return totals


def make_span(rng: Random, start: int, length: int, depth: int) -> tuple[Any, ...]:
    children = [
        make_span(rng, start + rng.randint(-2, length), rng.randint(0, 7), depth - 1)
        for _ in range(rng.randint(depth // 2, 3 if depth == 2 else 2 * depth))
    ]
    return rng.choice(["db", "api", "io", "gc"]), start, start + length, children


def make_input(rng: Random) -> tuple[object, ...]:
    return (make_span(rng, rng.randint(-3, 5), rng.randint(0, 14), 2),)


PROGRAM = Program(
    entry=span_self_times,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(
            Category.RECURSION,
            "visit(child, start, end, totals)",
            "visit(child, low, high, totals)",
        ),
        Bug(Category.WRONG_RETURN, "    return start, end", "    return span[1], span[2]"),
        Bug(Category.MISSING_EDGE_CASE, "in sorted(periods):", "in periods:"),
    ],
)
