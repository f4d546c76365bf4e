"""Return the values that a dotted `path` selects in `document`.

The empty path selects the document. Otherwise each step replaces every selected value, in
order, by what it selects from it, keeping repeats. `*` selects a dict's values in the dict's
order, or a list's items. `**` selects the value itself and everything nested in it, each value
before its contents. Any other step selects a dict's entry under that string; or, if it is an
integer, a list's item, with negative ones counting from the end. What does not exist selects
nothing, and strings have no items. A stored None is a value like any other.
"""

from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program


def children_of(value: Any) -> list[Any]:
    if isinstance(value, dict):
        return list(value.values())
    return value if isinstance(value, list) else []


def child_at(value: Any, step: str) -> list[Any]:
    if isinstance(value, dict) and step in value:
        return [value[step]]
    if isinstance(value, list) and step.lstrip("-").isdigit():
        index = int(step)
        if -len(value) <= index < len(value):
            return [value[index]]
    return []


def select(value: Any, steps: list[str]) -> list[Any]:
    if not steps:
        return [value]
    step, rest = steps[0], steps[1:]
    if step == "**":
        found = select(value, rest)
        for child in children_of(value):
            found += select(child, steps)
        return found
    chosen = children_of(value) if step == "*" else child_at(value, step)
    return [match for child in chosen for match in select(child, rest)]


def select_json_path(document: Any, path: str) -> list[Any]:
    return select(document, path.split(".") if path else [])


def make_value(rng: Random, depth: int) -> Any:
    if depth == 0 or (depth < 3 and rng.random() < 0.35):
        return rng.choice([None, None, None, None, 0, 7, "ab", "c", []])
    if rng.random() < 0.45:
        return [make_value(rng, depth - 1) for _ in range(rng.randint(1, 3))]
    return {
        key: make_value(rng, depth - 1) for key in rng.sample(["a", "b", "0"], rng.randint(2, 3))
    }


def make_input(rng: Random) -> tuple[Any, str]:
    steps = rng.choices(["*", "*", "**", "**"], k=rng.choice([0, 1, 1, 1]))
    steps += rng.choices(
        ["a", "a", "b", "b", "0", "0", "1", "-1", "-2", "*"],
        k=rng.choice([0, 0, 0, 1, 1, 1, 1, 1, 1, 2]),
    )
    return make_value(rng, 3), ".".join(steps)


PROGRAM = Program(
    entry=select_json_path,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(Category.RECURSION, "select(child, steps)", "select(child, rest)"),
        Bug(Category.MISSING_EDGE_CASE, "and step in value", "and value.get(step) is not None"),
        Bug(Category.TYPE_ERROR, 'step.lstrip("-").isdigit()', "step.isdigit()"),
        Bug(Category.MISSING_EDGE_CASE, 'path.split(".") if path else []', 'path.split(".")'),
    ],
)
