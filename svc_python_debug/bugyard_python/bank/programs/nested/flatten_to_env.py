"""Flatten nested `settings` into a dict of environment variables.

A variable's name is `prefix` (as given, and left out if empty) and the keys on the way to its
value, joined by `__`. Keys go to upper case with `-` as `_`. A list that holds a dict or a list
is descended into, with indexes from 0 as keys; any other list is one variable, its items' texts
joined by commas. The text of True and False is `true` and `false`, and of ints and strings the
usual one. None is left out everywhere (keeping its index), and an empty dict gives nothing.
Names never collide.
"""

from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program


def as_text(value: Any) -> str:
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, list):
        return ",".join(as_text(item) for item in value if item is not None)
    return str(value)


def collect(value: Any, names: list[str], variables: dict[str, str]) -> None:
    if isinstance(value, dict):
        for key, child in value.items():
            collect(child, [*names, key.upper().replace("-", "_")], variables)
    elif isinstance(value, list) and any(isinstance(item, dict | list) for item in value):
        for index, child in enumerate(value):
            collect(child, [*names, str(index)], variables)
    elif value is not None:
        variables["__".join(names)] = as_text(value)


def flatten_to_env(settings: dict[str, Any], prefix: str) -> dict[str, str]:
    variables: dict[str, str] = {}
    collect(settings, [prefix] if prefix else [], variables)
    return variables


def make_value(rng: Random, depth: int) -> Any:
    roll = rng.random()
    if depth == 0 or roll < 0.4:
        return rng.choice([None, True, False, 0, 1, 80, "", "eu"])
    if roll < 0.75:
        return [make_value(rng, depth - 1) for _ in range(rng.randint(0, 3))]
    return {
        key: make_value(rng, depth - 1) for key in rng.sample(["url", "max-age"], rng.randint(0, 2))
    }


def make_input(rng: Random) -> tuple[dict[str, Any], str]:
    keys = rng.sample(["db", "log-to", "Hosts"], rng.randint(1, 3))
    return {key: make_value(rng, 2) for key in keys}, rng.choice(["", "APP", "my-app"])


PROGRAM = Program(
    entry=flatten_to_env,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(Category.TYPE_ERROR, "isinstance(value, bool)", "value in (True, False)"),
        Bug(Category.RECURSION, "as_text(item) for item", "str(item) for item"),
        Bug(Category.RECURSION, "[*names, str(index)]", "[names[-1], str(index)]"),
        Bug(Category.MISSING_EDGE_CASE, "elif value is not None:", "elif value:"),
    ],
)
