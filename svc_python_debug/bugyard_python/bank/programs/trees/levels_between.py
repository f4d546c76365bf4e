"""Say how far below one category another one lies.

Category i has the parent `parents[i]`, or -1 if it is at the top. There are no cycles, and a
parent's index may be higher than its child's. There may be thousands of levels. For each `(upper,
lower)` in `questions`, give the number of steps from `lower` up to `upper`: 0 if they are the
same, and None if `upper` is not an ancestor of `lower`. Return the answers in order.
"""

from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program, Slow


def number_nodes(parents: list[int]) -> tuple[list[int], list[int], list[int]]:
    children: dict[int, list[int]] = {}
    for node, parent in enumerate(parents):
        children.setdefault(parent, []).append(node)
    first = [0] * len(parents)
    depth = [0] * len(parents)
    order: list[int] = []
    stack = list(children.get(-1, []))
    while stack:
        node = stack.pop()
        first[node] = len(order)
        order.append(node)
        for child in children.get(node, []):
            depth[child] = depth[node] + 1
            stack.append(child)
    size = [1] * len(parents)
    for node in reversed(order):
        if parents[node] >= 0:
            size[parents[node]] += size[node]
    return first, size, depth


def levels_between(parents: list[int], questions: list[tuple[int, int]]) -> list[int | None]:
    first, size, depth = number_nodes(parents)
    answers: list[int | None] = []
    for upper, lower in questions:
        inside = first[upper] <= first[lower] < first[upper] + size[upper]
        answers.append(depth[lower] - depth[upper] if inside else None)
    return answers


def levels_by_climbing(parents: list[int], questions: list[tuple[int, int]]) -> list[int | None]:
    answers: list[int | None] = []
    for upper, lower in questions:
        chain = []
        node = lower
        while node >= 0:
            chain.append(node)
            node = parents[node]
        if upper in chain:
            answers.append(chain.index(upper))
        else:
            answers.append(None)
    return answers


def make_input(rng: Random) -> tuple[Any, ...]:
    order = list(range(rng.choice([1, 2, 3, 4, 4, 5, 5, 6, 6, 7, 7, 8])))
    rng.shuffle(order)
    above = {
        node: rng.choice([-1, *order[max(0, at - 2) : at] * 3]) for at, node in enumerate(order)
    }
    questions = [
        (rng.choice(order[:4]), rng.choice(order)) for _ in range(rng.choice([0, 3, 5, 6, 7, 8]))
    ]
    return [above[node] for node in sorted(order)], questions


def make_large_input(rng: Random) -> tuple[Any, ...]:
    parents = [max(-1, node - rng.choice([1] * 19 + [2])) for node in range(24_000)]
    return parents, [(rng.randrange(21_000), rng.randrange(18_000, 24_000)) for _ in range(9000)]


PROGRAM = Program(
    entry=levels_between,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(
            Category.WRONG_VARIABLE,
            "for node in reversed(order):",
            "for node in reversed(range(len(parents))):",
        ),
        Bug(
            Category.MISSING_EDGE_CASE,
            "        if parents[node] >= 0:\n            size",
            "        size",
        ),
        Bug(
            Category.WRONG_VARIABLE, "size[parents[node]] += size[node]", "size[parents[node]] += 1"
        ),
    ],
    slow=Slow(levels_by_climbing, make_large_input),
)
