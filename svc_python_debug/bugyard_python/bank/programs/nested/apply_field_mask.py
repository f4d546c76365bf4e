"""Keep only the parts of `document` that a field `mask` asks for.

A mask is comma-separated fields, always well formed. A field is a name (letters, or `*` for
every key), alone or followed by a mask in round brackets. A bare name keeps that key's whole
value. With brackets, the inner mask is applied to the value. If several fields cover one key,
it is kept whole if any of them is bare, and otherwise their inner masks count as one mask.

Applied to a dict, a mask gives a dict of the covered keys that exist, which may be empty.
Applied to a list, it is applied to each item. Any other value stays as it is.
"""

from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program

Mask = list[tuple[str, Any]]


def read_name(text: str, start: int) -> tuple[str, int]:
    end = start
    while end < len(text) and text[end] not in ",()":
        end += 1
    return text[start:end], end


def read_mask(text: str, position: int) -> tuple[Mask, int]:
    name, position = read_name(text, position)
    inner = None
    if text.startswith("(", position):
        inner, position = read_mask(text, position + 1)
        position += 1
    if not text.startswith(",", position):
        return [(name, inner)], position
    others, position = read_mask(text, position + 1)
    return [(name, inner), *others], position


def project(value: Any, mask: Mask) -> Any:
    if isinstance(value, list):
        return [project(item, mask) for item in value]
    if not isinstance(value, dict):
        return value
    kept = {}
    for key, child in value.items():
        covering = [inner for name, inner in mask if name in (key, "*")]
        if None in covering:
            kept[key] = child
        elif covering:
            kept[key] = project(child, [field for inner in covering for field in inner])
    return kept


def apply_field_mask(document: dict[str, Any], mask: str) -> Any:
    fields, _ = read_mask(mask, 0)
    return project(document, fields)


def make_mask(rng: Random, depth: int) -> str:
    names = rng.choices(["a", "a", "b", "id", "*"], k=rng.randint(1, min(3, depth + 2)))
    return ",".join(
        f"{name}({make_mask(rng, depth - 1)})" if rng.random() < 0.4 * depth else name
        for name in names
    )


def make_value(rng: Random, depth: int) -> Any:
    if depth == 0 or (depth < 3 and rng.random() < 0.7 - 0.25 * depth):
        return rng.choice([None, 0, 3, 8, "x"])
    if depth == 2 and rng.random() < 0.3:
        return [make_value(rng, 1) for _ in range(rng.randint(0, 3))]
    return {
        key: make_value(rng, depth - 1) for key in rng.sample(["a", "b", "id"], rng.randint(2, 3))
    }


def make_input(rng: Random) -> tuple[dict[str, Any], str]:
    return make_value(rng, 3), make_mask(rng, 2)


PROGRAM = Program(
    entry=apply_field_mask,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(Category.RECURSION, "[field for inner in covering for field in inner]", "covering[0]"),
        Bug(Category.RECURSION, "        position += 1\n", ""),
        Bug(Category.WRONG_RETURN, "        return value\n", "        return None\n"),
    ],
)
