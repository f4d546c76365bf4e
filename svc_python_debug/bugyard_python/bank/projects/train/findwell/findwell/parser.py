"""The query language.

One regular expression cuts the text into lexemes, and a recursive descent parser with one lexeme
of lookahead builds the tree. The fields in force are handed down the recursion, which is how
`title:(a OR b)` reaches its leaves. Words are analysed here, so the tree holds finished terms.
"""

import math
import re
from collections import deque
from collections.abc import Iterator
from itertools import pairwise

from .errors import QueryError
from .query import Boost, Everything, Not, Phrase, Prefix, Query, Range, Term, all_of, any_of
from .schema import NumberField, Schema, TextField

_LEXEME = r"""(?x)
    (?P<open>\() | (?P<close>\))
  | (?P<phrase>"(?P<quoted>[^"]*)"(?:~(?P<slop>\d+))?)
  | (?P<range>(?P<left>[\[{])(?P<low>\*|-?\d+)\ TO\ (?P<high>\*|-?\d+)(?P<right>[\]}]))
  | \^(?P<boost>\d+(?:\.\d+)?)
  | (?P<field>\w+):
  | (?P<word>[^\s()"\[\]{}^:~]+)
  | (?P<stray>\S)
"""


def _lex(text: str) -> Iterator[tuple[str, re.Match[str]]]:
    for found in re.finditer(_LEXEME, text):
        is_operator = found["word"] in ("AND", "OR", "NOT")
        yield found["word"] if is_operator else str(found.lastgroup), found


class _Parser:
    def __init__(self, schema: Schema, text: str) -> None:
        self._schema = schema
        self._lexemes = deque(_lex(text))

    def whole(self) -> Query | None:
        if not self._lexemes:
            return None
        query = self._alternatives(list(self._schema.text_fields()))
        if self._lexemes:
            raise self._unexpected()
        return query

    def _take(self, kind: str) -> re.Match[str] | None:
        if self._lexemes and self._lexemes[0][0] == kind:
            return self._lexemes.popleft()[1]
        return None

    def _unexpected(self) -> QueryError:
        if not self._lexemes:
            return QueryError("unexpected end of query")
        _, found = self._lexemes[0]
        return QueryError(f"unexpected {found.group()} at {found.start()}")

    def _alternatives(self, fields: list[str]) -> Query | None:
        parts = [self._requirements(fields)]
        while self._take("OR"):
            parts.append(self._requirements(fields))
        return any_of(parts)

    def _requirements(self, fields: list[str]) -> Query | None:
        parts = [self._clause(fields)]
        while self._lexemes and self._lexemes[0][0] not in ("OR", "close"):
            self._take("AND")
            parts.append(self._clause(fields))
        return all_of(parts)

    def _clause(self, fields: list[str]) -> Query | None:
        if self._take("NOT"):
            negated = self._clause(fields)
            return None if negated is None else Not(negated)
        if found := self._take("field"):
            fields = [found["field"]]
        query = self._atom(fields)
        if (found := self._take("boost")) and query is not None:
            return Boost(query, float(found["boost"]))
        return query

    def _atom(self, fields: list[str]) -> Query | None:
        if self._take("open"):
            query = self._alternatives(fields)
            if not self._take("close"):
                raise self._unexpected()
            return query
        if found := self._take("range"):
            return any_of(self._range(name, found) for name in fields)
        if found := self._take("phrase"):
            slop = int(found["slop"] or 0)
            return any_of(self._exact(name, found["quoted"], slop) for name in fields)
        if found := self._take("word"):
            return any_of(self._word(name, found["word"]) for name in fields)
        raise self._unexpected()

    def _range(self, name: str, found: re.Match[str]) -> Query:
        self._schema.require(name, NumberField)
        low = -math.inf if found["low"] == "*" else int(found["low"])
        high = math.inf if found["high"] == "*" else int(found["high"])
        if found["left"] == "{":
            low += 1
        if found["right"] == "}":
            high -= 1
        return Range(name, low, high)

    def _word(self, name: str, word: str) -> Query | None:
        field = self._schema[name]
        if not word.endswith("*") or isinstance(field, NumberField):
            return self._exact(name, word, 0)
        prefix = word.removesuffix("*")
        if not prefix:
            raise QueryError("a prefix must not be empty")
        if isinstance(field, TextField):
            prefix = field.analyser.normalise(prefix)
        return Prefix(name, prefix)

    def _exact(self, name: str, text: str, slop: int) -> Query | None:
        field = self._schema[name]
        if isinstance(field, NumberField):
            if not re.fullmatch(r"-?\d+", text):
                raise QueryError(f"not a number: {text}")
            return Range(name, int(text), int(text))
        if not isinstance(field, TextField):
            return Term(name, text)
        tokens = list(field.analyser.tokens(text))
        if len(tokens) > 1:
            gaps = tuple(after.position - before.position for before, after in pairwise(tokens))
            return Phrase(name, tuple(token.text for token in tokens), gaps, slop)
        return Term(name, tokens[0].text) if tokens else None


def parse(schema: Schema, text: str) -> Query:
    """Build the tree of a query. One that asks for nothing matches nothing."""
    if text.strip() == "*":
        return Everything()
    return _Parser(schema, text).whole() or Not(Everything())
