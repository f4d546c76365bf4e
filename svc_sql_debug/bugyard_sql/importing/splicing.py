"""Putting one mistake into a user's statement, in the user's own layout."""

from collections.abc import Iterator
from difflib import SequenceMatcher

from sqlglot import exp, tokenize
from sqlglot.errors import SqlglotError
from sqlglot.tokenizer_core import Token

from bugyard_shared.splices import Splice, spliced
from bugyard_sql.authoring.mutants import edits_of
from bugyard_sql.authoring.syntax import Node, parse, show
from bugyard_sql.bank.data.layout import Layout
from bugyard_sql.bank.flaws import Kind

_CHANGEABLE = (exp.Create, exp.Insert, exp.Update, exp.Delete)


def parsed(statement: str) -> Node | None:
    try:
        return parse(statement)
    except (SqlglotError, RecursionError):
        return None


def mistakes(statement: str, layout: Layout) -> Iterator[tuple[Kind, str]]:
    """The statement with each mistake that a person might make in it."""
    if not isinstance(tree := parsed(statement), _CHANGEABLE):
        return
    printed = show(tree, pretty=False)
    for edit in edits_of(tree, layout):
        if edit.natural and (wrong := show(edit.applied(), pretty=False)) != printed:
            text = spliced(statement, _splices(statement, wrong, printed))
            if (again := parsed(text)) and show(again, pretty=False).upper() == wrong.upper():
                yield edit.kind, text


def _words(tokens: list[Token]) -> list[str]:
    return [token.text.upper() for token in tokens]


def _splices(statement: str, wrong: str, printed: str) -> Iterator[Splice]:
    """Carries the difference between the two printed forms over to the statement's own text."""
    own, before, after = (tokenize(text, read="sqlite") for text in (statement, printed, wrong))
    blocks = SequenceMatcher(None, _words(before), _words(own), False).get_matching_blocks()
    place = {ours + n: theirs + n for ours, theirs, size in blocks for n in range(size)}
    changes = SequenceMatcher(None, _words(before), _words(after), False).get_opcodes()
    for tag, start, end, new_start, new_end in changes:
        new = wrong[after[new_start].start : after[new_end - 1].end + 1] if tag != "delete" else ""
        new = _in_case_of(statement, new)
        if tag == "insert" and start - 1 in place:
            at = own[place[start - 1]].end + 1
            is_opening = statement[at - 1] == "("
            yield at, at, f"{new} " if is_opening else f" {new}"
        elif tag == "delete" and start - 1 in place and end - 1 in place:
            # The space before it goes too, or a gap would show where it was.
            left, right = own[place[start - 1]].end + 1, own[place[end - 1]].end + 1
            is_tight = statement[left - 1] in "(." or left == own[place[start - 1] + 1].start
            yield left, right + (is_tight and statement[right : right + 1] == " "), ""
        elif tag == "replace" and start in place and end - 1 in place:
            yield own[place[start]].start, own[place[end - 1]].end + 1, new


def _in_case_of(statement: str, text: str) -> str:
    """Keywords in capitals would stand out among a user's small ones."""
    is_small = statement[:1].islower() and "'" not in text
    return text.lower() if is_small and text.isupper() else text
