"""Parse `argv` against `spec`, which maps option names to `flag`, `int` or `list`.

A `flag` counts its uses, from 0. An `int` keeps its last value as an int, and is None if
unused. A `list` collects its values, each split at commas with empty pieces dropped, from an
empty list.

`--name=value` gives a value (perhaps empty) directly; otherwise an `int` or `list` option takes
the next argument, whatever it is. The name may be shortened to any prefix that only one option
has; an exact name always wins. After a bare `--`, every argument is positional, as is any
argument that does not start with `--`.

Return `(options, positionals)`, with every name of `spec` in `options`. Raises ValueError for
an unknown or ambiguous name, a value on a flag, a missing value, or a value that `int` rejects.
"""

from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program


def initial_value(kind: str) -> Any:
    if kind == "flag":
        return 0
    return [] if kind == "list" else None


def resolve_name(typed: str, spec: dict[str, str]) -> str:
    if typed in spec:
        return typed
    matches = [name for name in spec if name.startswith(typed)]
    if len(matches) != 1:
        raise ValueError("unknown or ambiguous option")
    return matches[0]


def updated(kind: str, current: Any, value: str | None) -> Any:
    if kind == "flag":
        if value is not None:
            raise ValueError("a flag takes no value")
        return current + 1
    if value is None:
        raise ValueError("missing value")
    if kind == "int":
        return int(value)
    return current + [piece for piece in value.split(",") if piece]


def parse_cli_options(argv: list[str], spec: dict[str, str]) -> tuple[dict[str, Any], list[str]]:
    options = {name: initial_value(kind) for name, kind in spec.items()}
    positionals = []
    pending = list(argv)
    while pending:
        argument = pending.pop(0)
        if argument == "--":
            positionals.extend(pending)
            break
        if not argument.startswith("--"):
            positionals.append(argument)
            continue
        typed, equals, inline = argument[2:].partition("=")
        name = resolve_name(typed, spec)
        value = inline if equals else None
        if value is None and spec[name] != "flag" and pending:
            value = pending.pop(0)
        options[name] = updated(spec[name], options[name], value)
    return options, positionals


def make_input(rng: Random) -> tuple[list[str], dict[str, str]]:
    spec = {
        "loud": "flag",
        "job": "int",
        "tag": "list",
        rng.choice(["jobless", "tagged", "local"]): "flag",
    }
    good = [
        "--loud",
        "--lou",
        "--job 4",
        "--job=-2",
        "--job=0",
        "--tag a,b",
        "--tag=c,",
        "--tag=",
        "--tag --loud",
        "in.txt",
        "-x",
        "--",
    ]
    parts = rng.choices(good, k=rng.randint(1, 5))
    if rng.random() < 0.22:
        parts.append(
            rng.choice(["--lo", "--t=z", "--j=1", "--job", "--loud=1", "--job=x", "--new"])
        )
    return " ".join(parts).split(), spec


PROGRAM = Program(
    entry=parse_cli_options,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(Category.MISSING_EDGE_CASE, "    if typed in spec:\n        return typed\n", ""),
        Bug(Category.TYPE_ERROR, "return int(value)", "return value"),
        Bug(
            Category.MISSING_EDGE_CASE,
            "inline if equals else None",
            "inline if equals and inline else None",
        ),
        Bug(Category.WRONG_RETURN, "return current + [piece", "return [piece"),
    ],
)
