# ruff: noqa: E501 - a pattern reads better on one line.
"""Whether some words say where a flaw sits."""

import re

from bugyard_sql.bank.flaws import Flaw, Kind

_MIN_WORDS = 3
_COMMON_CLAUSES = {"WHERE", "ON", "FROM", "OVER", "ROWS", "HAVING"}
_LABELS = re.compile("|".join(Kind))
# Quoting the syntax that is at fault points to its clause as well as naming the clause does.
_OWN_SYNTAX = {
    Kind.WRONG_ORDER: r"(?:asc|desc)(?:ending)?",
    Kind.WRONG_AGGREGATE: r"count(?= ?\()|sum|avg|min|max",
    Kind.WRONG_BOUNDARY: r"(?<![-=])[<>]=?",
    Kind.WINDOW_FRAME: r"unbounded|preceding|current row",
}


def is_tied(passage: str, flaw: Flaw) -> bool:
    """Whether a passage says something beyond labels, and names a place where the flaw sits."""
    said = _LABELS.sub("", passage)
    places = "|".join([*map(_place, flaw.anchors), _OWN_SYNTAX.get(flaw.kind, "(?!)")])
    enough = len(re.findall(r"[a-z]{2,}|[<>]=?", said)) >= _MIN_WORDS
    return enough and bool(re.search(rf"(?<![a-z\d])(?:{places})(?![a-z\d])", said))


def _place(anchor: str) -> str:
    word = re.escape(anchor.lower())
    if anchor in _COMMON_CLAUSES:
        return rf"(?:the|in|a|no) {word}(?! [a-z]{{1,3}}\b(?<! is))|{word}(?: clause| condition| filter| ?\(| between| \w+\.\w)"
    stem = re.sub(r"(?:ies|s|_cents|_[a-z]{2})$", "", anchor.lower())
    return word if len(stem) < 3 else re.escape(stem).replace("_", "[_ ]") + r"(?:s|y|ies|ed|ing)?"
