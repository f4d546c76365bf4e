"""What changed between two versions of a text, as lines to show."""

import re
from typing import NamedTuple

from bugyard_shared.extraction import candidates
from bugyard_shared.workspace.diffs import unified_diff

_MOST_LINES, _MOST_CHARS = 2000, 100_000
_KINDS = {"+": "added", "-": "removed", " ": "kept"}
_FENCED = re.compile(r"^(?:```|~~~)", re.M)
_HEADER = re.compile(r"^--- (?:a/(.+)|/dev/null)\n\+\+\+ (?:b/(.+)|/dev/null)\n(?=@@ )", re.M)
_RANGE = re.compile(r"@@ -\S+ \+(\d+)")


class Line(NamedTuple):
    kind: str
    """`added`, `removed`, `kept`, `file` for a path, or `gap` for a note between lines."""
    text: str


def code_in(reply: str) -> str:
    """An answer without its fence and the prose around that, if it has one."""
    found = candidates(reply) if _FENCED.search(reply) else []
    return (found[0] if found else reply.replace("\r\n", "\n")).strip("\n").rstrip()


def diff(old: str, new: str) -> list[Line]:
    """The changed lines and their neighbours. It is empty only if nothing differs."""
    heads = _head(old), _head(new)
    hunks = unified_diff("", *(f"{head}\n" if head else "" for head in heads)).split("\n")[3:-1]
    lines = [Line(_KINDS[h[0]], h[1:]) if h[0] in _KINDS else Line("gap", "⋯") for h in hunks]
    if heads != (old, new) and old != new:
        lines.append(Line("gap", "⋯ The rest is too long to compare."))
    return lines


def _head(text: str) -> str:
    return "\n".join(text[:_MOST_CHARS].split("\n")[:_MOST_LINES])


def read_diff(patch: str) -> list[Line]:
    """The lines of a workspace's unified diff."""
    pieces, lines = _HEADER.split(patch), list[Line]()
    for old, new, hunks in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
        lines.append(Line("file", new if old and new else _came_or_went(old, new)))
        lines += map(_line, hunks.rstrip("\n").split("\n"))
    cut = [Line("gap", f"⋯ {len(lines) - _MOST_LINES:,} more lines are not shown.")]
    return lines[:_MOST_LINES] + cut * (len(lines) > _MOST_LINES)


def _came_or_went(old: str | None, new: str | None) -> str:
    return f"{new} (new)" if new else f"{old} (deleted)"


def _line(text: str) -> Line:
    if text[:1] in _KINDS:
        return Line(_KINDS[text[0]], text[1:])
    start = _RANGE.match(text)
    return Line("gap", f"line {start[1]}" if start else text)
