"""Check `value` against `schema`, and return the errors as `path: problem` strings.

The root's path is `$`; a field adds `.name` and a list item `[index]`. A schema's `type` is
`int` (never a bool), `str`, `list` or `dict`. None passes if the schema has a true `nullable`.
Otherwise a value of another type gives only `expected TYPE`.

A value of the right type is checked in this order. `min` and `max`, if present, are inclusive
bounds on an int, or on the length of a string or list: `too small`, `too large`. A list's items
are checked in order against `items`. For a dict, each name of `fields` (name to schema) is
taken in sorted order: if present its value is checked, and if absent it gives `missing` at its
own path, unless its schema has a true `optional`. Then each other key, sorted, gives `unknown`
at its own path.
"""

from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program

TYPES = {"int": int, "str": str, "list": list, "dict": dict}


def has_type(value: Any, name: str) -> bool:
    if isinstance(value, bool):
        return False
    return isinstance(value, TYPES[name])


def check_bounds(value: Any, schema: dict[str, Any], path: str) -> list[str]:
    measure = value if isinstance(value, int) else len(value)
    if "min" in schema and measure < schema["min"]:
        return [f"{path}: too small"]
    if "max" in schema and measure > schema["max"]:
        return [f"{path}: too large"]
    return []


def check_fields(value: dict[str, Any], fields: dict[str, Any], path: str) -> list[str]:
    errors = []
    for name in sorted(fields):
        if name in value:
            errors += check(value[name], fields[name], f"{path}.{name}")
        elif not fields[name].get("optional"):
            errors.append(f"{path}.{name}: missing")
    for name in sorted(value):
        if name not in fields:
            errors.append(f"{path}.{name}: unknown")
    return errors


def check_items(items: list[Any], schema: dict[str, Any], path: str) -> list[str]:
    errors = []
    for index, item in enumerate(items):
        errors += check(item, schema, f"{path}[{index}]")
    return errors


def check(value: Any, schema: dict[str, Any], path: str) -> list[str]:
    kind = schema["type"]
    if value is None and schema.get("nullable"):
        return []
    if not has_type(value, kind):
        return [f"{path}: expected {kind}"]
    if kind == "dict":
        return check_fields(value, schema["fields"], path)
    errors = check_bounds(value, schema, path)
    if kind == "list":
        errors += check_items(value, schema["items"], path)
    return errors


def list_schema_errors(value: Any, schema: dict[str, Any]) -> list[str]:
    return check(value, schema, "$")


def make_schema(rng: Random, depth: int) -> dict[str, Any]:
    kind = rng.choice(
        [["int", "int", "str"], ["int", "str", "list", "dict"], ["list", "dict"]][depth]
    )
    schema: dict[str, Any] = {"type": kind}
    if kind == "dict":
        schema["fields"] = {name: make_schema(rng, depth - 1) for name in rng.sample("abc", depth)}
    else:
        schema.update(rng.choice([{}, {"min": 1}, {"min": 2}, {"max": 0}, {"min": 0, "max": 1}]))
    if kind == "list":
        schema["items"] = make_schema(rng, depth - 1)
    if depth < 2 and rng.random() < 0.4:
        schema[rng.choice(["nullable", "optional"])] = True
    return schema


def make_value(rng: Random, schema: dict[str, Any]) -> Any:
    if rng.random() < (0.45 if schema.get("nullable") else 0.12):
        return rng.choice([None, None, None, True, "", 0])
    if schema["type"] == "list":
        return [make_value(rng, schema["items"]) for _ in range(rng.randint(0, 3))]
    if schema["type"] == "dict":
        value = {
            name: make_value(rng, field)
            for name, field in schema["fields"].items()
            if rng.random() < 0.8
        }
        return value | dict.fromkeys(rng.sample("zy", rng.choice([0, 0, 1, 2])), 1)
    numbers: list[Any] = [-1, 0, 1, 2, 3, True, False]
    return rng.choice(numbers if schema["type"] == "int" else ["", "x", "xy"])


def make_input(rng: Random) -> tuple[Any, dict[str, Any]]:
    schema = make_schema(rng, 2)
    return make_value(rng, schema), schema


PROGRAM = Program(
    entry=list_schema_errors,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(Category.TYPE_ERROR, "    if isinstance(value, bool):\n        return False\n", ""),
        Bug(Category.MISSING_EDGE_CASE, '"max" in schema and', 'schema.get("max") and'),
        Bug(Category.RECURSION, "errors += check(item", "errors = check(item"),
        Bug(
            Category.WRONG_RETURN,
            'errors += check_items(value, schema["items"], path)',
            'return errors or check_items(value, schema["items"], path)',
        ),
    ],
)
