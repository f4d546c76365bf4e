# ruff: noqa: E501 - a pattern reads better on one line.
"""The one label that a reply to `classify_issue` gives."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bugyard_shared.extraction import blocks, spoken
from bugyard_sql.bank.flaws import CLASSIFY_LABELS, Kind
from bugyard_sql.grading.reading.mentions import STOP, Mention, Stance, mentions, normalise
from bugyard_sql.grading.reading.queries import is_sql

_SAYS = r"(?: here)?(?: ?(?:[:=—–-]|->|→)|(?: \w+)? (?:is|would be|must be|has to be)\b:?| ?(?=\n))"
# From the most to the least explicit. Of each sort, the last one counts.
_ANNOUNCEMENTS = [
    re.compile(pattern)
    for pattern in (
        rf"\bfinal[ _](?:answer|label|verdict|classification|choice|decision)\b(?:{_SAYS})?|\\boxed|<answer>",
        rf"\b(?:answer|label|classification|verdict|conclusion|diagnosis|category|correction)'?{_SAYS}",
        rf"\b(?:(?:real|actual|true|only|main|one|single|remaining|primary|underlying) (?:issue|problem|flaw|bug|culprit)|(?:issue|culprit)(?= ?:)){_SAYS}"
        r"|\bi(?:'d|'ll| would| will|'m)? (?:go(?:ing)? with|choose|pick|settle on|classify|label|conclude)\b"
        r"|\b(?:(?:that|which) (?:best )?(?:fits|applies|matches)(?: best| here)?|best (?:fit|match)) is\b|\bit (?:must|has to) be\b"
        r"|\b(?:that|which|this) (?:only )?leaves\b|\b(?:on (?:second thought|reflection|closer \w+)|scratch that)"
        rf"|(?:^|(?<=[\n{STOP}])) ?(?:actually|(?:(?:no|oh|hmm|but),? )?wait|therefore|in conclusion|in short|overall)\b",
    )
]
_REACH = 200
_LONE_WORDS = re.compile(r"\W*(?:(?:so|it's|it is|thus|hence)\W+)*")
_HEADS_ENTRY = re.compile(r"(?m)^ ?(?:[-•+|]|#+|\d\))(?: \d\))? \Z")
_CODE = re.compile(r"\bdef \w+\(|\.execute\(|^\s*(?:for|sql =) ", re.M)


class Answer(NamedTuple):
    label: Kind
    exact: bool
    """In the label's own words. Otherwise it was described."""


def read_label(reply: str) -> Answer | None:
    """An explicit final answer if there is one; otherwise the first label asserted.

    A description counts only where no label is asserted, and a passing thought only where
    nothing is.
    """
    text = normalise(_without_code(reply.replace("<answer>", "\nFinal answer: ")))
    found = [m for m in mentions(text, CLASSIFY_LABELS, of_fixes=False) if m.stance]
    chosen = (
        _announced(text, found) or _last_word(text, found) or _ticked(text, found) or _first(found)
    )
    if chosen is None:
        return None
    named = any(m.exact and m.kind is chosen.kind and m.stance is Stance.ASSERTED for m in found)
    return Answer(chosen.kind, chosen.exact or named or _is_spelling(text, chosen))


def _is_spelling(text: str, mention: Mention) -> bool:
    """`SELECT *` given as the answer is the label. Within a sentence it describes the code."""
    before, after = text[max(0, mention.start - 40) : mention.start], text[mention.end :]
    alone = re.search(rf"(?:^|[\n{STOP}:{{]|answer is)\W*$", before) and re.match(
        rf"[^\w\n]*(?:[\n{STOP}(—–]|$)", after
    )
    return text[mention.start : mention.end] == "select ∗" and bool(alone)


def _without_code(reply: str) -> str:
    """Quoted code asserts nothing, though it may well hold `SELECT *`."""
    text = spoken(reply)
    for block in blocks(text)[:20]:
        if len(block.text) > 12 and (is_sql(block.text) or _CODE.search(block.text)):
            text = text.replace(block.text, "")
    return re.sub(r"(?m)^[ \t]*+(?:```|~~~)\w*+$", "", text)


def _first(found: Sequence[Mention]) -> Mention | None:
    return min(found, key=lambda m: (-m.stance, not m.exact, m.start), default=None)


def _announced(text: str, found: Sequence[Mention]) -> Mention | None:
    for pattern in _ANNOUNCEMENTS:
        for words in reversed(list(pattern.finditer(text))[-20:]):
            rest = text[words.end() : words.end() + _REACH]
            start = len(rest) - len(rest.lstrip(f" \n:{STOP}"))
            end = words.end() + start + len(re.split(f"[\n{STOP}]", rest[start:])[0])
            chosen = _first([m for m in found if words.end() <= m.start < end])
            if chosen and (chosen.exact or pattern is _ANNOUNCEMENTS[0] or not _labels(found)):
                return chosen
    return None


def _labels(found: Sequence[Mention]) -> list[Mention]:
    return [m for m in found if m.exact and m.stance is Stance.ASSERTED]


def _last_word(text: str, found: Sequence[Mention]) -> Mention | None:
    """A label that closes the reply as a sentence of its own, unless it only ends a list."""
    alone = [m for m in _labels(found) if _stands_alone(text, m)]
    closes = alone and not re.search(r"\w", text[alone[-1].end :])
    return alone[-1] if closes and len({m.kind for m in alone}) == 1 else None


def _ticked(text: str, found: Sequence[Mention]) -> Mention | None:
    """In a checklist of labels, the only one whose entry goes on to describe that flaw."""
    heads = [
        m for m in found if m.exact and _HEADS_ENTRY.search(text, max(0, m.start - 12), m.start)
    ]
    ends = [m.start for m in heads[1:]] + [len(text)]
    ticked = [
        head
        for head, end in zip(heads, ends, strict=False)
        if any(
            m.kind is head.kind and m.stance is Stance.ASSERTED and head.end <= m.start < end
            for m in found
        )
    ]
    is_list = len({m.kind for m in heads}) > 1 and heads[0] is found[0]
    return ticked[0] if is_list and len(ticked) == 1 else None


def _stands_alone(text: str, mention: Mention) -> bool:
    before = re.split(f"[\n{STOP}]", text[max(0, mention.start - 40) : mention.start])[-1]
    after = re.split(f"[\n{STOP}]", text[mention.end : mention.end + 40])[0]
    return bool(_LONE_WORDS.fullmatch(re.sub(r"\d", "", before))) and not re.search(r"\w", after)
