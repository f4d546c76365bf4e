"""The parts of a prompt, for what an observation has no field."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_TOOLS = "\n\n## Tools\n\n"
_CHANGES = re.compile(r"\n\n## Your changes so far\n\n(`{3,})diff\n(.*?)\n\1(?:\n|\Z)", re.S)
_LATEST_CALLS = "\n\n## Your latest calls\n\n"
_MARKED = re.compile(
    r"^(?P<fence>`{3,})[\w+-]*\n(?P<code>(?s:.*?))(?:\n(?P=fence)$|\Z)"
    r"|^#{1,4} (?P<heading>.+)"
    r"|(?P<names>(?:^- \S+$\n?){2}(?:^- .*\n?)*)"
    r"|(?P<list>(?:^- .*\n?(?:^  .*\n?)*)+)"
    r"|(?P<table>(?:^\|.*\n?){2,})",
    re.M,
)


class Passage(NamedTuple):
    kind: str
    """`heading`, `code`, `table`, `list`, `names` for a list of bare names, or `prose`."""
    text: str


def section(prompt: str, heading: str) -> str:
    """The text under a heading, or nothing."""
    return prompt.partition(f"\n## {heading}\n\n")[2].partition("\n\n## ")[0]


def statement(prompt: str) -> str:
    """What a workspace's prompt says of the problem."""
    return prompt.partition(_TOOLS)[0]


def changes(prompt: str) -> str:
    """The diff in a workspace's prompt, or nothing."""
    found = _CHANGES.search(prompt.partition(_TOOLS)[2])
    is_quoted = found and _LATEST_CALLS in found.string[: found.start()]
    return found[2] if found and not is_quoted else ""


def passages(text: str) -> Iterator[Passage]:
    """`text`, divided at Markdown's headings, fences, lists and tables."""
    position = 0
    for marked in _MARKED.finditer(text):
        yield from _prose(text[position : marked.start()])
        kind = str(marked.lastgroup)
        yield Passage(kind, marked[kind].rstrip("\n"))
        position = marked.end()
    yield from _prose(text[position:])


def _prose(text: str) -> list[Passage]:
    return [Passage("prose", part.strip("\n")) for part in text.split("\n\n") if part.strip()]
