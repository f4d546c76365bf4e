"""The issues that a reply to `full_review` claims, and what it says of each."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass

from bugyard_sql.bank.flaws import Flaw, Kind
from bugyard_sql.grading.reading.claims import claims_in
from bugyard_sql.grading.reading.layout import Role, prose
from bugyard_sql.grading.reading.mentions import STOP, Mention, normalise
from bugyard_sql.grading.reading.places import is_tied

_SENTENCE = re.compile(rf"[^{STOP}\n]+")


def read_issues(reply: str, flaws: Sequence[Flaw] = ()) -> dict[Kind, str]:
    """Each issue that a review claims, in order, with the sentences that speak of it.

    The query's real `flaws` settle what loose or ambiguous words mean.
    """
    text = normalise(prose(reply))
    claims = claims_in(text, flaws)
    issues = _sentences(text, [claim for claim, _ in claims])
    for kind, part in dict.fromkeys((claim.kind, part) for claim, part in claims):
        lead = text[part.start : part.title.stop] if part.role is Role.FINDING else ""
        if lead.strip() not in issues[kind]:
            issues[kind] = f"{lead}. {issues[kind]}"
    return issues


def _sentences(text: str, claims: Sequence[Mention]) -> dict[Kind, str]:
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
    issues = read_issues(reply, flaws)
    found = [flaw for flaw in flaws if flaw.kind in issues]
    explained = sum(is_tied(issues[flaw.kind], flaw) for flaw in found)
    return Assessment(list(issues), len(flaws), len(found), explained)
