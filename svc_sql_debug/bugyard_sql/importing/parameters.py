"""The parameters of an imported query, with the values that its record gives them."""

import math
from collections.abc import Sequence
from typing import Any

from bugyard_sql.runtime.placeholders import Template

Values = dict[str, Any]


def read_parameters(given: Any) -> list[Values]:
    """From an object, a list of objects, or a list of values in order. Raises ValueError."""
    if given in (None, "", [], {}):
        return [{}]
    if isinstance(given, list) and not any(isinstance(value, dict) for value in given):
        given = {f"p{position}": value for position, value in enumerate(given, 1)}
    sets = given if isinstance(given, list) else [given]
    if not all(isinstance(values, dict) for values in sets):
        raise ValueError("'params' must be an object, a list of objects or a list of values")
    named = [{_name(name): _value(name, v) for name, v in values.items()} for values in sets]
    if any(values.keys() != named[0].keys() for values in named):
        raise ValueError("each object in 'params' must have the same names")
    return named


def _name(given: str) -> str:
    if not (name := given.lstrip(":@$")).isidentifier():
        raise ValueError(f"{given!r} cannot name a parameter")
    return name


def _value(name: str, value: Any) -> Any:
    if isinstance(value, int) and abs(value) < 2**63:
        return int(value)
    if isinstance(value, str | None) or (isinstance(value, float) and math.isfinite(value)):
        return value
    raise ValueError(f"the parameter '{name}' must be text, a number or null")


def with_names(sql: str, names: Sequence[str]) -> str:
    """The query with `:name` for every placeholder. Raises ValueError if they do not match."""
    template = Template(sql, names)
    if not (names or template.slots):
        return sql
    unnamed = [slot for slot in dict.fromkeys(template.slots) if slot not in names]
    if not names or any(slot.isidentifier() for slot in unnamed):
        missing = next((f":{slot}" for slot in unnamed if slot.isidentifier()), "a placeholder")
        raise ValueError(f"its query has {missing}, for which 'params' gives no value")
    if len(set(template.slots)) != len(names) or template.fields:
        raise ValueError("its query must have one placeholder for each value in 'params'")
    return template.text(template.bindings(names)[0], {}, escape=True).strip()
