"""Draw file paths as a tree and return its lines.

Paths use `/`. Empty segments are ignored, repeated paths count once, and a name with anything
below it is a folder; all others are files. Within a folder, and at the top, folders come before
files and each group is sorted by name. A folder whose only entry is another folder is joined with
it on one line, as `a/b`, for as long as that applies. A folder's label ends with `/`.

Each entry is followed by its contents. A line is a prefix, then `"+- "` for the last entry of its
folder (or of the top) or `"|- "` for any other, then the label. The prefix has three characters
for each enclosing line, outermost first: three spaces if that entry was a last one, otherwise `|`
and two spaces.
"""

from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program


def draw(folder: dict[str, Any], prefix: str) -> list[str]:
    lines = []
    names = sorted(folder, key=lambda name: (not folder[name], name))
    for position, name in enumerate(names):
        label, contents = collapse(name, folder[name])
        last = position == len(names) - 1
        lines.append(prefix + ("+- " if last else "|- ") + label)
        lines.extend(draw(contents, prefix + ("   " if last else "|  ")))
    return lines


def collapse(name: str, contents: dict[str, Any]) -> tuple[str, dict[str, Any]]:
    if not contents:
        return name, contents
    if len(contents) == 1:
        child = next(iter(contents))
        if contents[child]:
            return collapse(f"{name}/{child}", contents[child])
    return name + "/", contents


def draw_file_tree(paths: list[str]) -> list[str]:
    root: dict[str, Any] = {}
    for path in paths:
        folder = root
        for segment in path.split("/"):
            if segment:
                folder = folder.setdefault(segment, {})
    return draw(root, "")


def make_input(rng: Random) -> tuple[Any, ...]:
    return (
        [
            "/".join(
                rng.choices(["src", "src", "src", "lib", "lib", "a", "z", ""], k=rng.randint(1, 4))
            )
            for _ in range(rng.choice([0, 1, 2, 3, 3, 4, 4, 5, 6]))
        ],
    )


PROGRAM = Program(
    entry=draw_file_tree,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(
            Category.RECURSION,
            'return collapse(f"{name}/{child}", contents[child])',
            'return f"{name}/{child}/", contents[child]',
        ),
        Bug(
            Category.RECURSION,
            'draw(contents, prefix + ("   " if last else "|  "))',
            'draw(contents, "   " if last else "|  ")',
        ),
        Bug(
            Category.MISSING_EDGE_CASE,
            "            if segment:\n                folder =",
            "            folder =",
        ),
    ],
)
