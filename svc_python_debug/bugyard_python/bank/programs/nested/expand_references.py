"""Expand the references in a dict of `settings`, whose values are ints or strings.

In a string, `${name}` stands for that setting's expanded value, as text. In `${name:fallback}`,
the literal fallback is used if there is no such setting; without a fallback, an unknown name's
reference stays as written. A string that is exactly one reference to an existing setting takes
that value with its type, so it may become an int. References never nest. Return a dict of all
the expanded settings. Raises ValueError if any setting depends on itself.
"""

import re
from random import Random

from bugyard_python.authoring import Bug, Category, Program


def resolve(reference: str, settings: dict[str, int | str], trail: list[str]) -> int | str:
    name, colon, fallback = reference[2:-1].partition(":")
    if name in settings:
        return expand(name, settings, trail)
    return fallback if colon else reference


def expand(name: str, settings: dict[str, int | str], trail: list[str]) -> int | str:
    if name in trail:
        raise ValueError("circular reference")
    value = settings[name]
    if isinstance(value, int):
        return value
    pieces = [piece for piece in re.split(r"(\$\{[^}]*\})", value) if piece]
    parts = []
    for piece in pieces:
        if piece.startswith("${"):
            parts.append(resolve(piece, settings, [*trail, name]))
        else:
            parts.append(piece)
    if len(parts) == 1:
        return parts[0]
    return "".join(str(part) for part in parts)


def expand_references(settings: dict[str, int | str]) -> dict[str, int | str]:
    return {name: expand(name, settings, []) for name in settings}


def make_input(rng: Random) -> tuple[dict[str, int | str]]:
    names = rng.sample(["a", "b", "dir", "url"], rng.choice([2, 3, 3, 4, 4]))
    values: list[int | str] = [0, 80, "", "tmp", "7"]
    settings = {names[0]: rng.choice(values)}
    for index in range(1, len(names)):
        targets = [*names[:index] * 2, "x"] if rng.random() < 0.88 else names
        pieces = [
            "${" + rng.choice(targets) + rng.choice(["", "", ":", ":9"]) + "}"
            for _ in range(rng.choice([1, 1, 2, 2]))
        ]
        settings[names[index]] = rng.choice(["", "", "v"]) + rng.choice(["", "/"]).join(pieces)
    return (dict(sorted(settings.items())),)


PROGRAM = Program(
    entry=expand_references,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(
            Category.RECURSION,
            "parts.append(resolve(piece, settings, [*trail, name]))",
            "trail.append(name)\n            parts.append(resolve(piece, settings, trail))",
        ),
        Bug(
            Category.MISSING_EDGE_CASE,
            "fallback if colon else reference",
            "fallback if colon and fallback else reference",
        ),
        Bug(
            Category.WRONG_RETURN,
            "return expand(name, settings, trail)",
            "return str(expand(name, settings, trail))",
        ),
        Bug(Category.TYPE_ERROR, "str(part) for part in parts", "parts"),
    ],
)
