# ruff: noqa: E501 - a pattern reads better on one line.
"""The issues that a reply to `full_review` claims, and what it says of each."""

import json
import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bugyard_shared.extraction import blocks, spoken
from bugyard_sql.flaws import CLASSIFY_LABELS, REVIEW_LABELS, Flaw, Kind
from bugyard_sql.reading.mentions import STOP, Mention, Stance, mentions, normalise
from bugyard_sql.reading.queries import find_query, is_sql

_KINDS = list(REVIEW_LABELS | CLASSIFY_LABELS)
_MIN_WORDS = 3
# What one says in describing a flaw or its fix, which is no claim of a second flaw.
_IMPLIES = {
    Kind.CARTESIAN_PRODUCT: {Kind.MISSING_FILTER, Kind.OUTER_JOIN_FILTER},
    Kind.FUNCTION_ON_INDEX: {Kind.WRONG_BOUNDARY},
    Kind.CORRELATED_SUBQUERY: {Kind.WINDOW_FRAME, Kind.WRONG_GROUPING, Kind.FUNCTION_ON_INDEX},
    Kind.NOT_IN_NULL: {Kind.MISSING_FILTER},
    Kind.FAN_OUT: {Kind.WRONG_GROUPING},
    Kind.OUTER_JOIN_FILTER: {Kind.MISSING_FILTER, Kind.CARTESIAN_PRODUCT},
    Kind.WINDOW_FRAME: {
        Kind.WRONG_BOUNDARY,
        Kind.WRONG_ORDER,
        Kind.WRONG_GROUPING,
        Kind.WRONG_AGGREGATE,
    },
    Kind.MISSING_DISTINCT: {Kind.WRONG_AGGREGATE},
    Kind.WRONG_GROUPING: {Kind.MISSING_DISTINCT, Kind.FAN_OUT},
    Kind.WRONG_AGGREGATE: {Kind.FAN_OUT},
    Kind.WRONG_BOUNDARY: {Kind.MISSING_FILTER},
    Kind.SELECT_STAR: {Kind.WRONG_ORDER},
}
# The same, wherever in the review it is said. No problem has both flaws of such a pair.
_EXPLAINS = {
    Kind.CARTESIAN_PRODUCT: {Kind.FAN_OUT, Kind.MISSING_DISTINCT, Kind.MISSING_INDEX},
    Kind.FAN_OUT: {Kind.MISSING_DISTINCT, Kind.WRONG_AGGREGATE, Kind.CARTESIAN_PRODUCT},
    Kind.FUNCTION_ON_INDEX: {Kind.MISSING_INDEX, Kind.N_PLUS_ONE},
    Kind.CORRELATED_SUBQUERY: {Kind.MISSING_INDEX, Kind.N_PLUS_ONE},
}
_ITEM = re.compile(r"(?m)^(?: ?(?:[-•+] |\(?\d+\) |#+ |\|)|(?:issue|problem|bug|flaw) #?\d)")
_DETAIL = re.compile(
    r"[\W\d]*(?:fix|where|location|why|impact|problem|effect|explanation|solution|what\b[\w ]*) ?:"
)
_LEAD = re.compile(r"[\W\d]*(?:(?:issue|problem|bug|flaw|label)[\W\d]*)?")
_PRECAUTION = re.compile(r"\b(?:to (?:avoid|prevent)|avoiding|preventing) (?:any |sql )*$")
_SENTENCE = re.compile(rf"[^{STOP}\n]+")
_COMMON_CLAUSES = {"WHERE", "ON", "FROM", "OVER", "ROWS", "HAVING"}


def read_issues(reply: str) -> dict[Kind, str]:
    """Each issue that a review claims, in order, with the sentences that speak of it."""
    text = normalise(_prose(reply))
    found = [m for m in mentions(text, _KINDS, of_fixes=True) if m.stance is Stance.ASSERTED]
    claims = [claim for span in _items(text) for claim in _claims(text, span, found)]
    # What only describes another flaw cannot in its turn explain a third one away.
    causes = [claim for claim in claims if not _is_explained(text, claim, claims)]
    claims = [claim for claim in claims if not _is_explained(text, claim, causes)]
    return _passages(text, claims)


def _prose(reply: str) -> str:
    """Comments and strings in a query claim nothing."""
    text = _from_json(spoken(reply))
    for block in blocks(text)[-40:]:
        if block.language == "json":
            text = text.replace(block.text, _from_json(block.text))
        elif is_sql(block.text) or block.language in ("sql", "sqlite", "python"):
            lines = r"\s*".join(re.escape(line.strip()) for line in block.text.split("\n")[:300])
            text = (
                re.sub(lines, "", text, count=1)
                if block.text not in text
                else text.replace(block.text, "")
            )
    if "```" not in text and (bare := find_query(text)):
        text = text.replace(bare, "")
    # An indented line carries on the item above it.
    return re.sub(
        r"\n(?:[ \t]{2,}+|\t)(?:[-*+] )?(?=\S)", ". ", re.sub(r"(?m)^ *+(?:```|~~~)\w*+$", "", text)
    )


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
        parts = [[f"- {key}"] * (key in _KINDS) + list(_json_items(v)) for key, v in value.items()]
        flat = all(isinstance(v, str) for v in value.values()) and not {*value} & {*_KINDS}
        lines = [line for part in parts for line in part]
        yield from ["- " + ": ".join(line[2:] for line in lines)] if flat else lines


def _items(text: str) -> Iterator[tuple[int, int]]:
    """Spans that each tell of one thing: a list's item, a heading's section, or a paragraph."""
    start, position, in_section = 0, 0, False
    for line in text.split("\n"):
        opens = bool(_ITEM.match(line)) and not _DETAIL.match(line)
        if opens or (not line.strip() and not in_section):
            yield start, position
            start, in_section = position, line.startswith("#") and bool(re.search(r"\d|_", line))
        position += len(line) + 1
    yield start, position


def _claims(text: str, span: tuple[int, int], found: Sequence[Mention]) -> list[Mention]:
    own = [m for m in found if span[0] <= m.start < span[1]]
    if own and _is_label(text, own[0]) and _LEAD.fullmatch(text, span[0], own[0].start):
        return [
            m for m in own if m.kind is own[0].kind or (m.exact and "_" in text[m.start : m.end])
        ]
    whole = bool(_ITEM.match(text, span[0]))
    return [m for m in own if not any(_implies(text, other, m, whole) for other in own)]


def _is_label(text: str, mention: Mention) -> bool:
    """Whether it heads an item, as in `label: ...`."""
    return mention.exact and bool(
        re.match(r" ?(?:[:(|—–\n-]|$)", text[mention.end : mention.end + 2])
    )


def _implies(text: str, cause: Mention, effect: Mention, whole_item: bool) -> bool:
    if (cause.kind, effect.kind) == (Kind.MISSING_FILTER, Kind.SQL_INJECTION):
        # A restored filter is bound "to avoid injection", which the query never had.
        return whole_item and bool(_PRECAUTION.search(text, cause.end, effect.start))
    if effect.exact or effect.kind not in _IMPLIES.get(cause.kind, ()):
        return False
    first, second = sorted((cause, effect))
    between = text[first.end : second.start]
    if re.search(
        r"\b(?:also|second(?:ly)?|third(?:ly)?|finally|another|lastly|next|plus)\b", between
    ):
        return False
    if second.start < first.end or (whole_item and cause is first):
        return True
    return (
        cause is first
        and between.count(STOP) == 0
        and not re.search(r", and |; | and the ", between)
    )


def _is_explained(text: str, claim: Mention, claims: Sequence[Mention]) -> bool:
    if claim.exact and ("_" in text[claim.start : claim.end] or _is_label(text, claim)):
        return False
    causes = [c for c in claims if claim.kind in _EXPLAINS.get(c.kind, ())]
    if claim.kind in (Kind.FAN_OUT, Kind.CARTESIAN_PRODUCT):
        # Each is used to describe the other, so the one that is named, or else said first, wins.
        own = min((not c.exact, c.start) for c in (claim, *claims) if c.kind is claim.kind)
        return any((not c.exact, c.start) < own for c in causes)
    return bool(causes)


def _passages(text: str, claims: Sequence[Mention]) -> dict[Kind, str]:
    """A sentence belongs to the claims in it or, with none, to those before it and after it."""
    sentences = list(_SENTENCE.finditer(text))
    starts = [sentence.start() for sentence in sentences]
    kinds: list[list[Kind]] = [[] for _ in sentences]
    for claim in claims:
        kinds[bisect_right(starts, claim.start) - 1].append(claim.kind)
    passages: dict[Kind, list[str]] = {claim.kind: [] for claim in claims}
    current: list[Kind] = []
    for position, sentence in enumerate(sentences):
        current = kinds[position] or current
        same_line = text[sentence.end() : sentence.end() + 2] == f"{STOP} "
        coming = kinds[position + 1 : position + 2] if same_line and not kinds[position] else []
        for kind in dict.fromkeys([*current, *(coming[0] if coming else ())]):
            passages[kind].append(sentence[0].strip())
    return {kind: ". ".join(parts) for kind, parts in passages.items()}


@dataclass(frozen=True)
class Assessment:
    claimed: Sequence[Kind]
    total: int
    found: int
    explained: int

    @property
    def false(self) -> int:
        return len(self.claimed) - self.found

    @property
    def found_share(self) -> float:
        return max(self.found - self.false, 0) / self.total

    @property
    def explained_share(self) -> float:
        return max(self.explained - self.false, 0) / self.total

    @property
    def is_complete(self) -> bool:
        return self.explained_share == 1


def assess(reply: str, flaws: Sequence[Flaw]) -> Assessment:
    issues = read_issues(reply)
    found = [flaw for flaw in flaws if flaw.kind in issues]
    explained = sum(_is_tied(issues[flaw.kind], flaw) for flaw in found)
    return Assessment(list(issues), len(flaws), len(found), explained)


def _is_tied(passage: str, flaw: Flaw) -> bool:
    """Whether a passage says something beyond labels, and names a place where the flaw sits."""
    said = _LABELS.sub("", passage)
    places = "|".join(map(_place, flaw.anchors))
    enough = len(re.findall(r"[a-z]{2,}", said)) >= _MIN_WORDS
    return enough and bool(re.search(rf"(?<![a-z\d])(?:{places})(?![a-z\d])", said))


def _place(anchor: str) -> str:
    word = re.escape(anchor.lower())
    if anchor in _COMMON_CLAUSES:
        return rf"(?:the|in|a|no) {word}(?! [a-z]{{1,3}}\b(?<! is))|{word}(?: clause| condition| filter| ?\(| between| \w+\.\w)"
    stem = re.sub(r"(?:ies|s|_cents|_at|_on|_id)$", "", anchor.lower())
    return word if len(stem) < 3 else re.escape(stem).replace("_", "[_ ]") + r"(?:s|y|ies|ed|ing)?"


_LABELS = re.compile("|".join(_KINDS))
