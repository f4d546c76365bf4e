"""Choosing the query that a reply gives as its answer, by its form and what the prompt shows."""

import re
from enum import IntEnum, auto

from bugyard_shared.revisions import may_be_diff, revised
from bugyard_shared.wrappings import offered
from bugyard_sql.bank.problem import Repair
from bugyard_sql.grading.reading.queries import among_prose, is_query, is_sql, is_whole, set_apart

_TOKEN = re.compile(
    r"""--[^\n]*+|/\*.*?(?:\*/|\Z)|('[^']*+'|"[^"]*+"|`[^`]*+`|\[[\w ,]*+\])|(\w++|[^\s;])""", re.S
)
_OWN_TABLE = re.compile(r"\b(?:FROM|JOIN)\b(?!\s*+[\"`]?(?:sqlite_|pragma_|information_s))", re.I)
_FINAL = re.compile(r"\bfinal (?:answer|query|sql|version|solution)\b", re.I)
_REVISION = re.compile(
    r"\b(?:instead|rather|actually|better|correct(?:ed|ion)|fixed|revised|updated)\b", re.I
)
_CHECK = re.compile(
    r"\b(?:to|can|could|may) (?:\w+ )?(?:check|verify|confirm|inspect|validate|debug|test|see)\b"
    r"|\b(?:sanity|verification|diagnostic|(?:a|quick|double|spot)[ -]check)\b"
    r"|^\W*(?:check|verify|confirm|inspect|test)\b",
    re.I,
)
_CLAUSES = frozenset({"where", "join", "group", "union", "except", "intersect", "over"})
_DIFF_LINES = re.compile(r"^-(?!-).*+\n(?:-.*+\n){0,99}+\+|^@@", re.M)


class _Standing(IntEnum):
    """How much a statement looks like an answer. Of those that stand highest, the last counts."""

    COMMAND = auto()
    FRAGMENT = auto()
    ORIGINAL = auto()
    SIDE_QUERY = auto()
    ANSWER = auto()


def find_answer(reply: str, problem: Repair) -> str | None:
    """Nothing is run to choose it, so a reply gains nothing by listing candidates."""
    found = offered(reply)
    patched = revised(problem.broken, found.texts) if may_be_diff(found.text) else None
    offers = [it for it in set_apart(found) if not (patched and _DIFF_LINES.search(it[0]))]
    best = _best(offers, problem)
    if best and best[0] is _Standing.ANSWER:
        return best[1]
    if patched:
        return patched.strip()
    bare = _best(among_prose(found.text), problem)
    chosen = bare if not best or (bare and bare[0] is _Standing.ANSWER) else best
    return chosen[1] if chosen else None


def _best(offers: list[tuple[str, str]], problem: Repair) -> tuple[_Standing, str] | None:
    best = None
    for sql, heading in reversed(offers):
        standing = _standing(sql, heading[-200:], problem)
        if best is None or standing > best[0]:
            best = standing, sql
        if standing is _Standing.ANSWER:
            break
    return best


def _standing(sql: str, heading: str, problem: Repair) -> _Standing:
    if not is_query(sql):
        return _Standing.FRAGMENT if is_whole(sql) and not is_sql(sql) else _Standing.COMMAND
    tokens, broken = _tokens(sql), _tokens(problem.broken)
    if tokens == broken:
        return _Standing.ORIGINAL
    is_check = bool(_CHECK.search(heading))
    if _FINAL.search(heading) and not is_check and "..." not in sql:
        return _Standing.ANSWER
    if not (is_whole(sql) and _OWN_TABLE.search(sql)):
        return _Standing.FRAGMENT
    asked = {*map(str.lower, problem.columns)} or {*_select_list(broken)}
    is_glance = _CLAUSES.isdisjoint(tokens) and 2 * len(tokens) < len(broken)
    is_other = (is_check or is_glance) and not asked <= {*_select_list(tokens)}
    is_revision = _REVISION.search(heading) and not is_check
    is_side = (is_other or _is_misshapen(tokens, broken, problem)) and not is_revision
    return _Standing.SIDE_QUERY if is_side else _Standing.ANSWER


def _is_misshapen(tokens: list[str], broken: list[str], problem: Repair) -> bool:
    """Whether it plainly gives other columns than the prompt asks for."""
    width = _width(tokens)
    if width is None and tokens.count("select") > 1:
        return False  # Its star may stand for a subquery's columns.
    if problem.columns:
        return width != len(problem.columns)
    # An imported prompt names no columns, and the broken query's own may be what is wrong.
    return width != _width(broken) and 2 * len(tokens) < len(broken)


def _tokens(sql: str) -> list[str]:
    """Without comments and semicolons, and in lower case apart from what is in quotes."""
    return [quoted or word.lower() for quoted, word in _TOKEN.findall(sql) if quoted or word]


def _select_list(tokens: list[str]) -> list[str]:
    """The tokens between the outermost SELECT and its FROM, without those in brackets."""
    depth, outer = 0, list[str]()
    for token in tokens:
        depth += (token == "(") - (token == ")")
        outer += [token] * (depth == 0)
    found = outer[outer.index("select") + 1 :] if "select" in outer else []
    ends = (at for at, it in enumerate(found) if it == "from" and found[at - 1] != "distinct")
    return found[: next(ends, None)]


def _width(tokens: list[str]) -> int | None:
    """How many columns it gives. None if a star leaves that open."""
    listed = _select_list(tokens)
    items = zip(listed, [*listed[1:], ","], strict=False)
    return None if not listed or ("*", ",") in items else listed.count(",") + 1
