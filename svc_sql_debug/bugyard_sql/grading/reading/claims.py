# ruff: noqa: E501 - a pattern reads better on one line.
"""Which of a review's mentions are claims, and which only help to explain another."""

import re
from collections.abc import Iterator, Sequence

from bugyard_sql.bank.flaws import REVIEW_LABELS, Flaw, Kind
from bugyard_sql.grading.reading.layout import KINDS, Passage, Role, passages
from bugyard_sql.grading.reading.mentions import STOP, Mention, Stance, hints, mentions
from bugyard_sql.grading.reading.places import is_tied

_SHORT_TITLE = 60
# Beyond these, a text is a list of guesses and gets no benefit of the doubt.
_MAX_EXCUSED, _MAX_HINTS_IN_SENTENCE, _STRAYS_PER_CLAIM = 3, 4, 2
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
# Words for a symptom, which several flaws share.
_SYMPTOM_OF = {
    Kind.FAN_OUT: {Kind.CARTESIAN_PRODUCT, Kind.MISSING_DISTINCT, Kind.WRONG_GROUPING, Kind.WRONG_AGGREGATE, Kind.WINDOW_FRAME},
    Kind.MISSING_DISTINCT: {Kind.CARTESIAN_PRODUCT, Kind.FAN_OUT, Kind.WRONG_GROUPING},
    Kind.MISSING_INDEX: {Kind.CARTESIAN_PRODUCT, Kind.FUNCTION_ON_INDEX, Kind.CORRELATED_SUBQUERY, Kind.MISSING_FILTER},
    Kind.N_PLUS_ONE: {Kind.FUNCTION_ON_INDEX, Kind.CORRELATED_SUBQUERY},
    Kind.CORRELATED_SUBQUERY: {Kind.FUNCTION_ON_INDEX, Kind.NOT_IN_NULL, Kind.FAN_OUT},
    Kind.MISSING_FILTER: {Kind.CARTESIAN_PRODUCT, Kind.NOT_IN_NULL, Kind.OUTER_JOIN_FILTER},
    Kind.WRONG_BOUNDARY: {Kind.FUNCTION_ON_INDEX, Kind.WINDOW_FRAME, Kind.MISSING_FILTER},
    Kind.WRONG_ORDER: {Kind.WINDOW_FRAME},
    Kind.WRONG_GROUPING: {Kind.WINDOW_FRAME, Kind.CORRELATED_SUBQUERY, Kind.FAN_OUT},
    Kind.WRONG_AGGREGATE: {Kind.MISSING_DISTINCT, Kind.WRONG_GROUPING, Kind.FAN_OUT, Kind.WINDOW_FRAME},
    Kind.SQL_INJECTION: {Kind.MISSING_FILTER},
    Kind.OUTER_JOIN_FILTER: {Kind.CARTESIAN_PRODUCT},
}  # fmt: skip
_ANOTHER = re.compile(
    r"\b(?:(?<!this )(?<!which )also|second(?:ly)?|third(?:ly)?|fourth(?:ly)?|fifth|finally|another|lastly|next,|plus|additionally|in addition)(?!\w)"
)
_PRECAUTION = re.compile(
    r"\b(?:to (?:avoid|prevent)|avoid(?:ing|s)|prevent(?:ing|s)) (?:any |sql )*$"
)


def claims_in(text: str, flaws: Sequence[Flaw]) -> list[tuple[Mention, Passage]]:
    """The claims of a normalised review, in order, each with the passage that makes it.

    The query's real `flaws` settle loose words only. A label that is given always stands.
    """
    found = [m for m in mentions(text, KINDS, of_fixes=True) if m.stance is Stance.ASSERTED]
    # A scan or a query for each row is a symptom here, unless it is given as a label.
    found = [m for m in found if m.exact or m.kind in REVIEW_LABELS]
    loose = hints(text)
    parts = list(passages(text, lambda title: any(m.start in title for m in found + loose)))
    said = {part: own for part in parts if (own := _within(part, found))}
    homes = {m: part for part in parts for m in _within(part, found + loose)}
    claims = [m for part, own in said.items() for m in _claims(text, part, own)]
    claims = _without_asides(text, claims, homes)
    claims += _settled(text, claims, sorted(homes), homes, flaws)
    claims += _titles(claims, loose, homes)
    claims = _without_symptoms(text, sorted(claims), homes, flaws)
    real = {flaw.kind for flaw in flaws}
    claims = _without_remark(text, claims, homes, real)
    # What only describes another flaw cannot in its turn explain a third one away.
    causes = [claim for claim in claims if not _is_explained(text, claim, claims)]
    stands = real | {
        m.kind for m in claims if m.kind in REVIEW_LABELS and _is_whole_finding(m, claims, homes)
    }
    return [(m, homes[m]) for m in claims if m.kind in stands or not _is_explained(text, m, causes)]


def _is_whole_finding(
    claim: Mention, claims: Sequence[Mention], homes: dict[Mention, Passage]
) -> bool:
    part = homes[claim]
    return claim.start in part.title and all(m.kind is claim.kind for m in _within(part, claims))


def _within(part: Passage, found: Sequence[Mention]) -> list[Mention]:
    return [m for m in found if part.holds(m.start)]


def _claims(text: str, part: Passage, own: Sequence[Mention]) -> list[Mention]:
    """A title that names a flaw governs its passage: the rest explains, and claims no more."""
    titled = {m.kind for m in own if m.start in part.title}
    whole = part.role is Role.FINDING
    if own[0].exact and own[0].start in part.title[:1]:
        titled = {
            m.kind
            for m in own
            if m.start in part.title and (m.exact or " and " in text[own[0].end : m.start])
        }
    elif not (titled and len(part.title) <= _SHORT_TITLE):
        return [m for m in own if not any(_implies(text, other, m, whole) for other in own)]
    else:
        heads = [m for m in own if m.start in part.title]
        titled = {m.kind for m in heads if not any(_implies(text, o, m, whole) for o in heads)}
    return [
        m
        for m in own
        if m.kind in titled
        or _is_label(text, m)
        or (_is_verbatim(text, m) and _is_another(text, m))
    ]


def _without_asides(
    text: str, claims: list[Mention], homes: dict[Mention, Passage]
) -> list[Mention]:
    """Where the findings are listed, the text around the list only comments on them."""
    if len({homes[m] for m in claims if homes[m].role is Role.FINDING}) < 2:
        return claims
    return [
        m
        for m in claims
        if homes[m].role is Role.FINDING
        or _is_label(text, m)
        or (homes[m].role is Role.PARAGRAPH and _is_another(text, m))
    ]


def _settled(
    text: str,
    claims: Sequence[Mention],
    everything: Sequence[Mention],
    homes: dict[Mention, Passage],
    flaws: Sequence[Flaw],
) -> Iterator[Mention]:
    """Real flaws that are told in loose words, beside the place where they sit."""
    real, claimed = {flaw.kind for flaw in flaws}, {m.kind for m in claims}
    labelled = {homes[m] for m in claims if m.exact and m.start in homes[m].title}
    free = [m for m in everything if homes[m] not in labelled or _is_another(text, m)]
    scopes = {m: _scope(text, m, homes[m]) for m in free}
    on_target = {scope for m, scope in scopes.items() if m.kind in real}
    on_target |= {_scope(text, m, homes[m]) for m in claims if m.kind in real}
    strays = {m.kind for m, scope in scopes.items() if scope not in on_target}
    # Loose words earn trust from firm ones, so a text cannot guess at no cost.
    firm = len(claimed & real)
    if len(strays - claimed) > _STRAYS_PER_CLAIM * firm or len(on_target) < 2:
        return
    # Loose words beside a real claim are about it, but "no condition" is said of joins too.
    rivals = [m for m in claims if m.kind in real and text[m.start : m.end] != "no condition"]
    used: list[range] = []
    for flaw in (flaw for flaw in flaws if flaw.kind not in claimed):
        for mention in (m for m in free if m.kind is flaw.kind):
            sentence, scope = _sentence(text, mention), scopes[mention]
            crowd = {m.kind for m in free if m.start in sentence} - real
            if (
                len(crowd) < _MAX_HINTS_IN_SENTENCE
                and used.count(sentence) <= min(firm, 1)
                and all(_are_apart(text, m, mention) for m in rivals if m.start in scope)
                and is_tied(text[scope.start : scope.stop], flaw)
            ):
                used.append(sentence)
                yield mention
                break


def _are_apart(text: str, one: Mention, other: Mention) -> bool:
    """Whether two mentions in one place can be two findings."""
    first, second = sorted((one, other))
    return bool(
        re.search(r", (?:and|the|it)\b|;| and (?!the\b)", text[first.end : second.start])
    ) or _is_another(text, second)


def _titles(
    claims: Sequence[Mention], loose: Sequence[Mention], homes: dict[Mention, Passage]
) -> Iterator[Mention]:
    """A finding that claims nothing else claims the topic of its title, as in "Sort order"."""
    taken = {homes[m] for m in claims}
    for mention in loose:
        part = homes[mention]
        if (
            part.role is Role.FINDING
            and part not in taken
            and mention.start in part.title
            and len(part.title) <= _SHORT_TITLE
        ):
            taken.add(part)
            yield mention


def _without_symptoms(
    text: str, claims: list[Mention], homes: dict[Mention, Passage], flaws: Sequence[Flaw]
) -> list[Mention]:
    """Drops descriptions of an absent flaw that can be read as telling of a real one."""
    real = {flaw.kind for flaw in flaws}
    causes = [m for m in claims if m.kind in real]

    def excused(claim: Mention) -> bool:
        part, sentence = homes[claim], _sentence(text, claim)
        if (
            claim.kind in real
            or _is_verbatim(text, claim)
            or (claim.exact and claim.start in part.title)
        ):
            return False
        near = [m for m in causes if homes[m] == part]
        if not _is_another(text, claim) and part.role is Role.FINDING:
            return bool(near)
        if _is_another(text, claim):
            near = [m for m in near if m.start in sentence and not claim.exact]
        return any(m.kind in _SYMPTOM_OF.get(claim.kind, ()) for m in near)

    kept = [claim for claim in claims if not excused(claim)]
    spared = {m.kind for m in claims} - {m.kind for m in kept}
    return kept if len(spared) <= _MAX_EXCUSED else claims


def _without_remark(
    text: str, claims: list[Mention], homes: dict[Mention, Passage], real: set[Kind]
) -> list[Mention]:
    """The prompt gives the number of flaws. With all told, one more that nothing marks is a remark."""
    extra = [m for m in claims if m.kind not in real]
    if not real or not real <= {m.kind for m in claims} or len({m.kind for m in extra}) != 1:
        return claims
    marked = any(
        m.start in homes[m].title or _is_verbatim(text, m) or _is_another(text, m) for m in extra
    )
    return claims if marked else [m for m in claims if m.kind in real]


def _sentence(text: str, mention: Mention) -> range:
    start = max(text.rfind(end, 0, mention.start) for end in (STOP, "\n")) + 1
    return range(start, min((text + end).find(end, mention.start) for end in (STOP, "\n")))


def _scope(text: str, mention: Mention, part: Passage) -> range:
    return range(part.start, part.end) if part.role is Role.FINDING else _sentence(text, mention)


def _is_another(text: str, mention: Mention) -> bool:
    """Whether its sentence brings it in as a further finding."""
    return bool(_ANOTHER.search(text, _sentence(text, mention).start, mention.start))


def _is_verbatim(text: str, mention: Mention) -> bool:
    return mention.exact and "_" in text[mention.start : mention.end]


def _is_label(text: str, mention: Mention) -> bool:
    """Whether it heads its sentence, as in `label: ...`."""
    before = text[_sentence(text, mention).start : mention.start].rpartition(";")[2]
    heads = mention.exact and not re.search(r"[a-z]", before)
    return heads and bool(re.match(r" ?(?:[:(|—–\n-]|$)", text[mention.end : mention.end + 2]))


def _implies(text: str, cause: Mention, effect: Mention, whole_item: bool) -> bool:
    if (cause.kind, effect.kind) == (Kind.MISSING_FILTER, Kind.SQL_INJECTION):
        # A restored filter is bound "to avoid injection", which the query never had.
        return whole_item and bool(_PRECAUTION.search(text, cause.end, effect.start))
    if effect.exact or effect.kind not in _IMPLIES.get(cause.kind, ()):
        return False
    first, second = sorted((cause, effect))
    between = text[first.end : second.start]
    if _ANOTHER.search(between):
        return False
    if second.start < first.end or (whole_item and cause is first):
        return True
    return (
        cause is first
        and between.count(STOP) == 0
        and not re.search(r", and |; | and the ", between)
    )


def _is_explained(text: str, claim: Mention, claims: Sequence[Mention]) -> bool:
    if _is_verbatim(text, claim) or _is_label(text, claim):
        return False
    causes = [c for c in claims if claim.kind in _EXPLAINS.get(c.kind, ())]
    if claim.kind in (Kind.FAN_OUT, Kind.CARTESIAN_PRODUCT):
        # Each is used to describe the other, so the one that is named, or else said first, wins.
        own = min((not c.exact, c.start) for c in (claim, *claims) if c.kind is claim.kind)
        return any((not c.exact, c.start) < own for c in causes)
    return bool(causes)
