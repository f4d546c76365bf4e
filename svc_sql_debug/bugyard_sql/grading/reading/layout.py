# ruff: noqa: E501 - a pattern reads better on one line.
"""A review's prose, cut into the passages that each tell of one thing."""

import json
import re
from collections.abc import Callable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from bugyard_shared.extraction import blocks, spoken
from bugyard_sql.bank.flaws import CLASSIFY_LABELS, REVIEW_LABELS
from bugyard_sql.grading.reading.mentions import STOP
from bugyard_sql.grading.reading.queries import DIFFS, find_query, is_sql

KINDS = list(REVIEW_LABELS | CLASSIFY_LABELS)
_FROM = re.compile(r"\bFROM\b", re.I)
_LAYOUTS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"(?m)^ *+(?:```|~~~)\w*+$", ""),
        # A line in bold is a heading, and a line that starts in bold is an item.
        (r"(?m)^(?=(?:\d+\. )?\*\*[^\n]{1,120}\*\*:?[ \r]*+$)", "###### "),
        (r"(?m)^(?=\*\*\S)", "- "),
        (r"(?m)^\* ", "- "),
        # An indented line carries on the item above it.
        (r"\n\n?(?:[ \t]{2,}+|\t)(?:[-*+] )?(?=\S)", ". "),
    )
]
_ITEM = re.compile(
    r" ?(?:[-•+] |\(?\d+\) |#+ |\|)|(?:issue|problem|bug|flaw) #?\d|[a-z]+_\w+ ?[:(—–-]"
)
_DETAIL = re.compile(
    r"[\W\d]*(?:the )?(?:fix|where|location|why|impact|problem|issue|effect|explanation|solution|before|after|result|consequence|what\b[\w ]*) ?:"
)
_LEAD = re.compile(
    r"(?:[^\w∗<>\n]|\d|\b(?:issue|problem|bug|flaw|label|finding|security|correctness|performance|logic|critical|high|medium|low)\b(?= ?[^\w ]| \d))*+"
)
_TITLE_END = re.compile(rf"[{STOP}\n|—–]|:(?!\w)| - |->|→|$")
_WHOLE = re.compile(
    r"[\W\d]*(?:\w+ ){0,2}(?:review|issues|problems|flaws|bugs|findings|explanations?|analysis)\b"
)
_ASIDE = re.compile(
    r"[\W\d]*(?:(?:\w+ ){0,2}(?:notes?|changes|changed|remarks|observations|assumptions|caveats|suggestions|recommendations)\b"
    r"|(?:corrected|fixed|final|rewritten) (?:query|sql|version)|(?:why|how) (?:this|it|the \w+) \w+|what i (?:did|left|kept)|summary)"
)


class Role(Enum):
    PARAGRAPH = auto()
    FINDING = auto()
    """An item of a list, a row of a table, or a section with a heading of its own."""
    ASIDE = auto()
    """Under a heading such as "Notes"."""


class Passage(NamedTuple):
    start: int
    end: int
    role: Role
    title: range

    def holds(self, position: int) -> bool:
        return self.start <= position < self.end


def passages(text: str, names_flaw: Callable[[range], bool]) -> Iterator[Passage]:
    """Of a normalised text. A heading that names a flaw keeps all that stands under it."""
    current = Passage(0, 0, Role.PARAGRAPH, range(0))
    position, aside, section, keeps = 0, False, "", False
    for line in text.split("\n"):
        role = None
        if line.startswith("#") and not (section and _DETAIL.match(line)):
            keeps = names_flaw(_title(line, position))
            aside = not keeps and bool(_ASIDE.match(line))
            section = "" if not keeps and (aside or _WHOLE.match(line)) else line
            role = Role.FINDING if section else Role.PARAGRAPH
        elif _ITEM.match(line) and not _DETAIL.match(line):
            if (
                not keeps
                or re.match(r"[\W\d]*[a-z]+_\w+:", line)
                or not line.startswith(("-", " "))
            ):
                role, section, keeps = Role.FINDING, "", False
        elif not line.strip() and not section:
            role = Role.PARAGRAPH
        if role:
            yield current._replace(end=position)
            title = _title(line, position) if role is Role.FINDING else range(0)
            current = Passage(position, 0, Role.ASIDE if aside else role, title)
        position += len(line) + 1
    yield current._replace(end=position)


def _title(line: str, position: int) -> range:
    """A whole heading, or an item's words up to its first colon, dash or full stop."""
    lead = _LEAD.match(line)
    start = lead.end() if lead else 0
    end = None if line.startswith("#") else _TITLE_END.search(line, start)
    return range(position + start, position + (end.start() if end else len(line)))


def prose(reply: str) -> str:
    """Comments and strings in a query claim nothing."""
    text = _from_json(spoken(reply))
    for block in blocks(text)[-40:]:
        if block.language == "json":
            text = text.replace(block.text, _from_json(block.text))
        elif is_sql(block.text) or block.language in ("sql", "sqlite", "python", *DIFFS):
            lines = r"\s*".join(re.escape(line.strip()) for line in block.text.split("\n")[:300])
            text = (
                re.sub(lines, "", text, count=1)
                if block.text not in text
                else text.replace(block.text, "")
            )
    if "```" not in text and (bare := find_query(text)) and _FROM.search(bare):
        text = text.replace(bare, "")
    for pattern, replacement in _LAYOUTS:
        text = pattern.sub(replacement, text)
    return text


def _from_json(text: str) -> str:
    """A review in JSON as a list, with an item for each string or innermost object."""
    try:
        return "\n".join(_json_items(json.loads(text))) if text[:1] in "{[" else text
    except (ValueError, RecursionError):
        return text


def _json_items(value: object) -> Iterator[str]:
    if isinstance(value, str) and not (is_sql(value) and find_query(value) == value.strip()):
        yield f"- {value}"
    elif isinstance(value, list):
        yield from (line for item in value for line in _json_items(item))
    elif isinstance(value, dict):
        parts = [[f"- {key}"] * (key in KINDS) + list(_json_items(v)) for key, v in value.items()]
        flat = all(isinstance(v, str) for v in value.values()) and not {*value} & {*KINDS}
        lines = [line for part in parts for line in part]
        yield from ["- " + ": ".join(line[2:] for line in lines)] if flat else lines
