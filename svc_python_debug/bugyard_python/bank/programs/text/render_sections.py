"""Render a template with variables and sections.

`{name}` inserts a value as `str` writes it, or nothing if it is None or unknown. Names are
looked up in the innermost scope that has the key, with `data` outermost. `{#name}...{/name}` is
a section: a list (always of dicts) renders the body once per item, with the item as the
innermost scope; any other truthy value renders it once with no new scope; a falsy or unknown
value renders nothing. `{^name}...{/name}` renders its body once exactly when the value is falsy
or unknown.

Sections nest, even under the same name, and are always properly closed. Braces occur only in
tags, and lists are never inserted. Return the text.
"""

import re
from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program


def split_tags(template: str) -> list[str]:
    return [piece for piece in re.split(r"(\{[^}]*\})", template) if piece]


def look_up(name: str, scopes: list[dict[str, Any]]) -> Any:
    for scope in reversed(scopes):
        if name in scope:
            return scope[name]
    return None


def find_close(pieces: list[str], opening: int) -> int:
    depth = 1
    index = opening
    while depth > 0:
        index += 1
        if pieces[index].startswith(("{#", "{^")):
            depth += 1
        elif pieces[index].startswith("{/"):
            depth -= 1
    return index


def render_block(tag: str, body: list[str], scopes: list[dict[str, Any]]) -> str:
    value = look_up(tag[2:-1], scopes)
    if tag[1] == "^":
        return "" if value else render_pieces(body, scopes)
    if isinstance(value, list):
        return "".join(render_pieces(body, [*scopes, item]) for item in value)
    return render_pieces(body, scopes) if value else ""


def render_pieces(pieces: list[str], scopes: list[dict[str, Any]]) -> str:
    output = ""
    index = 0
    while index < len(pieces):
        piece = pieces[index]
        if piece.startswith(("{#", "{^")):
            close = find_close(pieces, index)
            output += render_block(piece, pieces[index + 1 : close], scopes)
            index = close
        elif piece.startswith("{"):
            value = look_up(piece[1:-1], scopes)
            output += "" if value is None else str(value)
        else:
            output += piece
        index += 1
    return output


def render_sections(template: str, data: dict[str, Any]) -> str:
    return render_pieces(split_tags(template), [data])


def make_template(rng: Random, depth: int) -> str:
    text = ""
    for _ in range(rng.randint(1, 3)):
        if depth and rng.random() < 0.25 * depth + 0.1:
            name = rng.choice(["rows", "rows", "rows", "n", "s"])
            text += f"{{{rng.choice('###^')}{name}}}{make_template(rng, depth - 1)}{{/{name}}}"
        else:
            text += rng.choice(["{n}", "{n}", "{s}", "-", "hi "])
    return text


def make_scope(rng: Random) -> dict[str, Any]:
    scope = {"n": rng.choice([0, 0, 1, 7, None]), "s": rng.choice(["", "x", "yo"])}
    return {key: value for key, value in scope.items() if rng.random() < 0.7}


def make_input(rng: Random) -> tuple[str, dict[str, Any]]:
    rows = [make_scope(rng) for _ in range(rng.choice([0, 1, 2, 2]))]
    return make_template(rng, 2), {**make_scope(rng), "rows": rows}


PROGRAM = Program(
    entry=render_sections,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(Category.RECURSION, "[*scopes, item]", "[item]"),
        Bug(
            Category.MISSING_EDGE_CASE,
            '"" if value is None else str(value)',
            'str(value) if value else ""',
        ),
        Bug(Category.WRONG_VARIABLE, "in reversed(scopes)", "in scopes"),
        Bug(Category.MISSING_EDGE_CASE, "if name in scope:", "if scope.get(name):"),
    ],
)
