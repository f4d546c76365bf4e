"""Merge configuration `layers`, each a dict, in order on top of an empty dict.

For each key of a layer: None removes the key. A dict is merged by these same rules into the
dict already there, or into an empty one if there is no dict there. A list under a key that ends
in `+` extends the list under the key without the `+` (an empty one if there is no list there)
by each of its items not yet in it. Any other value replaces what is there. One dict never has a
key both with and without `+`, and lists hold only ints. Return the merged dict.
"""

from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program


def extend_unique(current: Any, extra: list[int]) -> list[int]:
    items = list(current) if isinstance(current, list) else []
    for item in extra:
        if item not in items:
            items.append(item)
    return items


def overlay(base: Any, layer: dict[str, Any]) -> dict[str, Any]:
    merged = dict(base) if isinstance(base, dict) else {}
    for key, value in layer.items():
        if value is None:
            merged.pop(key, None)
        elif isinstance(value, dict):
            merged[key] = overlay(merged.get(key), value)
        elif key.endswith("+"):
            merged[key[:-1]] = extend_unique(merged.get(key[:-1]), value)
        else:
            merged[key] = value
    return merged


def merge_config_layers(layers: list[dict[str, Any]]) -> dict[str, Any]:
    config: dict[str, Any] = {}
    for layer in layers:
        config = overlay(config, layer)
    return config


def make_layer(rng: Random, depth: int) -> dict[str, Any]:
    layer: dict[str, Any] = {}
    for key in rng.sample(["db", "ids", "on"], rng.randint(1, 3)):
        if key == "db" and depth and rng.random() < 0.85:
            layer[key] = make_layer(rng, depth - 1)
        elif key == "ids" and rng.random() < 0.8:
            layer[key + rng.choice(["", "+", "+"])] = rng.choices([1, 2, 3], k=rng.randint(0, 3))
        else:
            layer[key] = rng.choice([None, None, 0, 5, "", "x"])
    return layer


def make_input(rng: Random) -> tuple[list[dict[str, Any]]]:
    return ([make_layer(rng, 2) for _ in range(rng.choice([0, 1, 2, 2, 2, 2, 3, 3, 3]))],)


PROGRAM = Program(
    entry=merge_config_layers,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(
            Category.RECURSION,
            "overlay(merged.get(key), value)",
            "overlay(merged[key], value) if key in merged else value",
        ),
        Bug(Category.MISSING_EDGE_CASE, "if value is None:", "if not value:"),
        Bug(Category.WRONG_VARIABLE, "merged.get(key[:-1])", "merged.get(key)"),
        Bug(Category.RECURSION, "overlay(merged.get(key), value)", "overlay(merged, value)"),
    ],
)
