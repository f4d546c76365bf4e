# ruff: noqa: E501 - a pattern reads better on one line.
"""Which flaws a text speaks of, and whether it asserts or denies each."""

import re
from collections.abc import Iterable
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from bugyard_sql.bank.flaws import Kind
from bugyard_sql.grading.reading.vocabulary import HINTS, NAMES, PHRASES, REASSURANCES

STOP = "¶"
"""What `normalise` puts at the end of each sentence."""
_MAX_CHARS, _MAX_MENTIONS = 20_000, 30
_NEAR = 160


class Stance(IntEnum):
    DENIED = 0
    TENTATIVE = 1
    ASSERTED = 2


class Mention(NamedTuple):
    start: int
    end: int
    kind: Kind
    exact: bool
    """By the label's own words, and not by a description."""
    stance: Stance = Stance.ASSERTED


_SPELLINGS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"\\(?=[_*])", ""),
        (r"[’‘]", "'"),
        (r"[‐‑]", "-"),
        (r"[^\S\n]+", " "),
        (r"~~[^~\n]{1,60}~~", ""),
        (r"`?\bNOT IN\b`?|`not in`|\bnot in(?= ?\(| sub| (?:with|over|against|clause))", "not_in"),
        (r"(?i)\bnot exists\b", "not_exists"),
        (r"(?i)\bis not null\b", "is_not_null"),
        (
            r"(?i)(?<=select )\*(?!\*?\w)|(?<=[(`'\"])\*(?=[)`'\"])|(?<=[a-z] )\*(?=[ ,.])(?! \w+\.\w)",
            "∗",
        ),
        (r"(?<=[ `]\w\.)\*|(?<=[ `]\w\w\.)\*(?!\*)|(?<=\w\.)\*(?=[`,])", "∗"),
        (r"[*`\"“”]|(?<!\w)__?(?=[a-z])|(?<=[a-z])__?(?!\w)", ""),
        (r"(?i)\b(e\.g|i\.e|vs|etc)\.", r"\1"),
        (r"(?m)^( ?(?:#+ )?\d+)\.(?= )", r"\1)"),
        (r"(?<!\.)[.!](?=\s|$)|(?<=\w\?)(?=\s|$)", STOP),
    )
]
_NEGATION = r"(?:\b(?:not|no|never|without|neither|nor|nothing|none)\b|n't)"
_BREAK = re.compile(
    rf"[{STOP}\n;:,(|—–]| - |->|→|=>|\b(?:but|however|so|because|since|therefore|thus|hence|which"
    r"|and|yet|though|although|while|whereas|causing|causes|making|makes|leading|leads|resulting"
    r"|producing|creating|giving|yielding|leaving|leaves|meaning|means|this is|than(?<!rather than))\b"
)
_DENIES = re.compile(
    rf"{_NEGATION}(?! (?:only|just|doubt|question|longer|more)\b)|\b(?:cannot|rather than"
    r"|instead of|unlike|as opposed to|rul(?:es?|ed|ing) out|(?:free|safe|immune|protected) "
    r"(?:of|from|to|against)|(?:mistaken|confused) (?:for|with)|unlikely|hardly|zero)\b|[❌✗✘]"
)
_AVERTS = re.compile(
    r"\b(?:avoids|avoided|avoiding|prevents|preventing|protects|guards|eliminates?|excludes?"
    r"|dismiss|discard)\b"
)
_DOUBTS = re.compile(
    r"\b(?:at first|initially|first (?:glance|thought|guess|instinct)|tempt\w+|(?:might|may|could)"
    r" (?:\w+ )?(?:think|suspect|look|seem|suggest|appear|say)|(?<!not )(?<!n't )(?<!to )(?<!no )check(?:ed|ing)? (?:for|whether|if)"
    r"|(?:look|search|scann?)(?:ed|ing)? for"
    r"|(?:i|we) considered|(?:see|ask|is) whether|wonder\w*|(?:options|candidates)(?= ?:| are:)|possible labels|resembles|superficially)\b"
)
_SEEMS = re.compile(r"\b(?:looks?|seems?|appears?|could|might|may|thought|suspected|suggests?)\b")
_TURNS = re.compile(r"\b(?:but|however|actually|though|yet|wait)\b")
_NOUNS = (
    r"(?: (?:issue|problem|risk|vulnerability|pattern|bug|label|concern|quer(?:y|ies)|here|itself"
    r"|attack|either|however|though)s?)*"
)
_NOT_SO = (
    r"(?:an? (?:\w+ )?(?:issue|problem|concern|risk|factor|bug|flaw)|the (?:\w+ )?(?:issue|problem|case|answer"
    r"|cause|culprit|flaw|one|label)|appl\w+|present|here|it\b|this|fit|occur|happen|exist|relevant"
    r"|possible|involved|found|detected|at play|at issue|going on|what|really|quite|likely)"
)
_IS_FINE = (
    r"(?:ruled out|absent|fine|ok|okay|unlikely|impossible|harmless|safe|excluded|irrelevant|out"
    r"|eliminated|dismissed|discounted|set aside|a red herring|a distraction|a decoy|a false alarm|n/a)\b"
)
_DENIED_AFTER = re.compile(
    rf"'?\)?{_NOUNS}(?: \([^()\n]*\))?,? (?:(?:is|are|was|were|does|do|did|can|would|seems?)"
    rf"(?: \w+ly| also)? ?(?:not|n't|'t|never)(?: \w+ly| be| seem to)* (?:{_NOT_SO}|used\b)"
    rf"|(?:is|are|was|were|seems?|looks?|can be|would be)(?: \w+ly| also| all| both| be)* {_IS_FINE}"
    rf"|(?:is|would be) (?:wrong|incorrect)(?= ?(?:here|[,{STOP}\n]|$)))"
    rf"|'?{_NOUNS} ?(?:[:?=|(—–→-]|->)[{STOP} ]*(?:(?:no|nope|none|false|not)(?= ?(?:[,;|)(—–{STOP}\n-]|$))"
    rf"|(?:\w+ly )?not {_NOT_SO}|does(?: not|n't) apply|no (?:issue|problem|sign|evidence|risk)"
    rf"|none found|{_IS_FINE}(?! (?:from|in|of|on)\b)|[❌✗✘])| ?[❌✗✘]"
)
_LINE_DENIES = re.compile(
    rf"(?:\bso,? no|\bnot (?:this|that|it|this one|applicable|present|an issue|the issue|a problem)"
    rf"|ruled out|(?:does not|doesn't) apply|[,{STOP}—–-] (?:no|fine|ok|safe))(?: here| either)?[{STOP} |]*$"
)
_CROSSED_OUT = re.compile(rf"[❌✗✘][{STOP} |]*$")
_APPROVED = re.compile(
    r" (?:is|are|was|looks?) (?:\w+ly |already )?(?:the )?(?:right|correct)\b(?! (?:fix|way|approach))"
)
_CLEARS = re.compile(
    r"\b(?:is|are|was|were|looks?|seems?) (?:\w+ly |already |all |both |also )?(?:right|correct|fine|ok|okay|intentional|unchanged|safe|harmless)\b(?! (?:fix|way|approach|only))"
    r"|\b(?:not|n't) (?:needed|required|necessary|an? (?:issue|problem|flaw|bug|concern))|\b(?:no|none)\b[\w ]{0,20} (?:is|are) (?:needed|required|necessary)|\bno need\b"
    r"|\bcan still\b|\b(?:left|kept) (?:\w+ ){1,3}(?:alone|as is|unchanged)"
)
_NEEDLESS = re.compile(r"(?: \w+)? (?:is|are|was) (?:needed|required|necessary)\b")
_DECLINES = re.compile(
    r"\b(?:i|we)(?: did| have|'ve)(?: deliberately)? ?(?:not|n't)$|\bwhich would (?:\w+ )?\S{0,3}$"
)
_SUPPOSES = re.compile(
    r"\b(?:although|to be an?|to count as|mistake (?:\w+ )?for|set aside|takes? care of|(?:worry|concerned) about|to (?:avoid|prevent))\b"
)
_WOULD = re.compile(
    r"(?: \w+){0,2} would (?:need|require|mean|be worse|have|involve|show|only)\b| is (?:avoided|prevented)"
)
_LEADS_LINE = re.compile(r"[\W\d]*")
_DENYING_HEAD = re.compile(
    r"[\W\d]*(?:(?:what (?:it|this) is|it is|it's|things that are|issues|what's|what is|checked (?:and|but)) )?"
    r"(?:not (?:present|found|issues?|an issue|applicable|problems?|wrong)|not|ruled out|non-issues"
    r"|(?:i )?(?:ruled|can rule) out|rejected|eliminated|excluded|no issues? with)"
    rf"(?: \w+)? ?(?::|[{STOP} ]*$)"
)
_LIST_GLUE = re.compile(rf"'?{_NOUNS}(?:[ ,/(')]|\b(?:or|nor|and|an?|any|the|even)\b)*")
_BULLET = re.compile(r" ?(?:[-•+]|\d+\))? ")
_HARMLESS = re.compile(r"\b(?:constants?|hard-?coded|log(?:ging|ger| line| message)?|marks)\b")


def normalise(text: str) -> str:
    """Lower case without Markdown's emphasis. Only the two ends of a very long text are kept."""
    if len(text) > _MAX_CHARS:
        text = f"{text[: _MAX_CHARS // 2]}\n{text[-_MAX_CHARS // 2 :]}"
    for pattern, replacement in _SPELLINGS:
        text = pattern.sub(replacement, text)
    return text.lower()


@cache
def _compiled(*phrases: str) -> re.Pattern[str]:
    plain = rf"(?:(?!{_NEGATION}|, and )[^{STOP}\n;]){{0,70}}?"
    any_words = rf"[^{STOP}\n]{{0,110}}?"
    edge = r"(?:(?<!\w)|(?!\w))"
    joined = "|".join(phrases).replace("~", plain + edge).replace("≈", any_words + edge)
    return re.compile(rf"(?:(?<!\w)|(?=n't))(?:{joined}){edge}")


def _find(text: str, kind: Kind, phrases: Iterable[str], *, exact: bool) -> list[Mention]:
    """Of very many, the first and the last."""
    found = [Mention(*m.span(), kind, exact) for m in _compiled(*phrases).finditer(text)]
    del found[_MAX_MENTIONS // 2 : -_MAX_MENTIONS // 2]
    return found


def hints(text: str) -> list[Mention]:
    """Loose words for each flaw, in order, except where the text finds nothing wrong."""
    found = [m for kind, words in HINTS.items() for m in _find(text, kind, [words], exact=False)]
    return sorted(m for m in found if not _is_cleared(text, m))


def _is_cleared(text: str, hint: Mention) -> bool:
    line_start = text.rfind("\n", 0, hint.start) + 1
    before = text[max(line_start, hint.start - _NEAR) : hint.start]
    after = _rest_of_line(text, hint, before)
    said = _TURNS.split(before.rpartition(STOP)[2])[-1] + text[hint.start : hint.end]
    if _LEADS_LINE.fullmatch(before) and len(after.partition(":")[0]) < 20:
        said += after
    else:
        said += re.split(f"[{STOP};]|, (?:but|and)", after)[0]
    return bool(_CLEARS.search(said) or _DENIED_AFTER.match(after)) or _under_denial(
        text, line_start, hint
    )


def mentions(text: str, kinds: Iterable[Kind], *, of_fixes: bool) -> list[Mention]:
    """The mentions in a normalised text, in order.

    With `of_fixes` the text describes its own fixes, so "this avoids X" says that X was there.
    """
    names, described = [], []
    for kind in kinds:
        names += _find(text, kind, [NAMES[kind]], exact=True)
    # A label's words must not be read again as part of a description of some other flaw.
    masked = _blank(text, names)
    for kind in kinds:
        described += _find(masked, kind, PHRASES[kind], exact=False)
    everything = sorted(names + described)
    quiet = _blank(text, everything)
    judged: list[Mention] = []
    for mention in everything:
        stance = _stance(text, quiet, mention, judged[-1] if judged else None, of_fixes)
        judged.append(mention._replace(stance=stance))
    return _deny_lists_backwards(text, judged)


def _blank(text: str, found: Iterable[Mention]) -> str:
    letters = list(text)
    for mention in found:
        letters[mention.start : mention.end] = "§" * (mention.end - mention.start)
    return "".join(letters)


def _stance(text: str, quiet: str, this: Mention, last: Mention | None, of_fixes: bool) -> Stance:
    """`quiet` has every mention blanked, since "no index" asserts a flaw and denies nothing."""
    line_start = text.rfind("\n", 0, this.start) + 1
    before = quiet[max(line_start, this.start - _NEAR) : this.start]
    after = _rest_of_line(text, this, before)
    sentence, clause = before.rpartition(STOP)[2], _BREAK.split(before)[-1]
    nearby = " ".join(clause.split(" ")[-9:])
    if (
        _DENIES.search(nearby)
        or _DENIED_AFTER.match(after)
        or _under_denial(text, line_start, this)
    ):
        return Stance.DENIED
    if not of_fixes and _AVERTS.search(nearby):
        return Stance.DENIED
    if this.exact and _LEADS_LINE.fullmatch(before) and _LINE_DENIES.search(after):
        return Stance.DENIED
    if not of_fixes and _LEADS_LINE.fullmatch(before) and _CROSSED_OUT.search(after):
        return Stance.DENIED
    needless = text.startswith("no ", this.start) and _NEEDLESS.match(after)
    needless = needless or _DECLINES.search(before + text[this.start : this.start + 3])
    if needless or (not this.exact and _APPROVED.match(after)):
        return Stance.DENIED
    if last and _listed_together(text, last, this):
        return last.stance
    rest = after.partition(STOP)[0]
    if this.kind is Kind.SQL_INJECTION and not this.exact and _HARMLESS.search(sentence + rest):
        return Stance.TENTATIVE
    if not of_fixes and (
        _SUPPOSES.search(clause) or _WOULD.match(after) or _reassures(this, sentence, rest)
    ):
        return Stance.TENTATIVE
    asked = rest.endswith("?") and not after[len(rest) :].startswith(f"{STOP} yes")
    wavers = _SEEMS.search(clause) and _TURNS.search(after) and not of_fixes
    return (
        Stance.TENTATIVE
        if asked or wavers or _DOUBTS.search(sentence.rpartition(" but ")[2])
        else Stance.ASSERTED
    )


def _reassures(mention: Mention, before: str, after: str) -> bool:
    """As in "sql_injection: every value is bound"."""
    said = f"{before} {after}"
    found = _compiled(REASSURANCES[mention.kind]).search(said)
    return bool(found) and not re.search(rf"{_NEGATION}|\b(?:but|while|instead|should|fix)\b", said)


def _rest_of_line(text: str, mention: Mention, before: str) -> str:
    """What follows a mention. A heading goes on in the line below, which may hold its verdict."""
    rest, _, below = text[mention.end : mention.end + 2 * _NEAR].partition("\n")
    below = below.lstrip().partition("\n")[0].rstrip()
    is_heading = _LEADS_LINE.fullmatch(before) and not re.search(r"\w", rest)
    opens_another = below.startswith("#") or below.endswith(":")
    if is_heading and not opens_another and _DENIED_AFTER.match(f": {below}"):
        return f": {below}"
    return rest


def _listed_together(text: str, first: Mention, second: Mention) -> bool:
    """As in "no A, B or C". In "not A, B", the second is what the writer means."""
    glue = text[first.end : second.start]
    if second.start < first.end:
        return first.kind is second.kind
    if len(glue) > 40 or not _LIST_GLUE.fullmatch(glue):
        return False
    goes_on = re.match(
        rf"[^{STOP}\n]{{0,80}}\b(?:or|nor|and)\b", text[second.end : second.end + 90]
    )
    return glue.strip() != "," or bool(goes_on)


def _deny_lists_backwards(text: str, found: list[Mention]) -> list[Mention]:
    """As in "A and B do not apply"."""
    for position in range(len(found) - 2, -1, -1):
        this, following = found[position : position + 2]
        denied = _DENIED_AFTER.match(text[following.end : following.end + _NEAR])
        carried = following.stance is Stance.DENIED and (denied or this.stance is Stance.ASSERTED)
        if carried and _listed_together(text, this, following):
            found[position] = this._replace(stance=Stance.DENIED)
    return found


def _under_denial(text: str, line_start: int, mention: Mention) -> bool:
    """After "Ruled out:" in the same sentence, or in a list under such a heading."""
    own = text[line_start : mention.start].rpartition(STOP)[2]
    if ":" in own and _DENYING_HEAD.match(own):
        return True
    if not _BULLET.match(text, line_start):
        return False
    above = text[max(0, line_start - 6 * _NEAR) : line_start].split("\n")
    head = next((line for line in reversed(above) if line and not _BULLET.match(line)), "")
    return bool(_DENYING_HEAD.fullmatch(head.rstrip()))
