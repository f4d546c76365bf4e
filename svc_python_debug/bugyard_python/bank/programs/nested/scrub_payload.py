"""Make a payload of dicts, lists, tuples and scalars safe to log.

The whole value under a dict key that, in lower case, is or ends with one of `secrets` becomes
`"***"`, unless it is None. Lists and tuples keep their type and their first `max_items` items;
if more were there, a last item `"+N"` says how many were dropped. The payload is at depth 0,
and a container's contents are one deeper. Any other non-empty container at depth `max_depth`
becomes `"..."`. Everything else is kept. Return `(scrubbed payload, number of "***" in it)`.
"""

from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program


class Scrubber:
    def __init__(self, secrets: list[str], max_items: int) -> None:
        self.secrets = tuple(secrets)
        self.max_items = max_items
        self.hidden = 0

    def entry(self, key: str, value: Any, levels: int) -> Any:
        if value is not None and key.lower().endswith(self.secrets):
            self.hidden += 1
            return "***"
        return self.scrub(value, levels)

    def scrub(self, value: Any, levels: int) -> Any:
        if not isinstance(value, dict | list | tuple) or not value:
            return value
        if levels == 0:
            return "..."
        if isinstance(value, dict):
            return {key: self.entry(key, child, levels - 1) for key, child in value.items()}
        items = [self.scrub(item, levels - 1) for item in value[: self.max_items]]
        if len(value) > self.max_items:
            items.append(f"+{len(value) - self.max_items}")
        return tuple(items) if isinstance(value, tuple) else items


def scrub_payload(
    payload: Any, secrets: list[str], max_items: int, max_depth: int
) -> tuple[Any, int]:
    scrubber = Scrubber(secrets, max_items)
    cleaned = scrubber.scrub(payload, max_depth)
    return cleaned, scrubber.hidden


def make_value(rng: Random, depth: int) -> Any:
    if depth == 0 or (depth < 3 and rng.random() < 0.4):
        return rng.choice([None, 0, 42, "", "abc", []])
    if rng.random() < 0.55:
        keys = rng.sample(["id", "PIN", "apiKey", "keys", "user"], rng.randint(1, 3))
        return {key: make_value(rng, depth - 1) for key in keys}
    items = [make_value(rng, depth - 1) for _ in range(rng.randint(1, 3))]
    return tuple(items) if rng.random() < 0.4 else items


def make_input(rng: Random) -> tuple[Any, list[str], int, int]:
    return (
        make_value(rng, 3),
        rng.sample(["pin", "key"], rng.choice([0, 1, 2, 2])),
        rng.randint(1, 3),
        rng.choice([0, 1, 2, 2, 2, 3, 3, 4]),
    )


PROGRAM = Program(
    entry=scrub_payload,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(Category.TYPE_ERROR, "tuple(items) if isinstance(value, tuple) else items", "items"),
        Bug(Category.RECURSION, "self.scrub(item, levels - 1)", "self.scrub(item, levels)"),
        Bug(Category.MISSING_EDGE_CASE, "value is not None and", "value and"),
    ],
)
