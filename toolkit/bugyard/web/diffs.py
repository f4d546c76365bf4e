"""What changed between two versions of an answer."""

from difflib import unified_diff
from typing import NamedTuple

# Matching lines takes quadratic time, and an answer may hold a megabyte of them.
_MOST_LINES = 500
_MOST_CHARS = 40_000
_KINDS = {"+": "added", "-": "removed", " ": "kept"}


class Line(NamedTuple):
    kind: str
    """`added`, `removed`, `kept`, or `gap` for lines that are left out."""
    text: str


def diff(old: str, new: str) -> list[Line]:
    """The changed lines and their neighbours. It is empty only if nothing differs."""
    before, after = (text.strip().splitlines() for text in (old, new))
    heads = _head(before), _head(after)
    changes = list(unified_diff(*heads, lineterm="", n=2))[3:]
    lines = [Line(_KINDS[c[0]], c[1:]) if c[0] in _KINDS else Line("gap", "⋯") for c in changes]
    if heads != (before, after) and before != after:
        lines.append(Line("gap", "⋯ The rest is too long to compare."))
    return lines


def _head(lines: list[str]) -> list[str]:
    return "\n".join(lines[:_MOST_LINES])[:_MOST_CHARS].splitlines()
