"""Turning text into tokens.

An analyser is a tokenizer followed by a chain of filters, each a generator over the one before.
Documents, queries and highlighting all go through the same analyser, which is what makes their
terms comparable. A prefix is only part of a word, so it gets just the filters that work letter by
letter; that is what `normalise` is for.
"""

import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

STOP_WORDS = ("a", "an", "and", "in", "of", "on", "the", "to")


@dataclass(frozen=True)
class Token:
    """A term, its place among the words, and the slice of the text that it came from."""

    text: str
    position: int
    start: int
    end: int


class Tokenizer(ABC):
    @abstractmethod
    def split(self, text: str) -> Iterator[Token]:
        """Yield the tokens of the text from left to right."""


class PatternTokenizer(Tokenizer):
    """Makes a token of every match of a regular expression."""

    def __init__(self, pattern: str = r"[^\W_]+(?:'[^\W_]+)*") -> None:
        self._pattern = re.compile(pattern)

    def split(self, text: str) -> Iterator[Token]:
        for position, found in enumerate(self._pattern.finditer(text)):
            yield Token(found.group(), position, found.start(), found.end())


class TokenFilter(ABC):
    @abstractmethod
    def apply(self, tokens: Iterable[Token]) -> Iterator[Token]:
        """Yield the tokens that remain, changed or not."""

    def normalise(self, prefix: str) -> str:
        """Return what the filter makes of the beginning of a word."""
        return prefix


class RewritingFilter(TokenFilter):
    """A filter that changes the text of tokens and keeps all of them."""

    @abstractmethod
    def rewrite(self, text: str) -> str:
        """Return the new text of a token."""

    def apply(self, tokens: Iterable[Token]) -> Iterator[Token]:
        for token in tokens:
            yield replace(token, text=self.rewrite(token.text))


class Fold(RewritingFilter):
    """Removes differences of case and accents."""

    def rewrite(self, text: str) -> str:
        letters = unicodedata.normalize("NFD", text.casefold())
        return "".join(letter for letter in letters if not unicodedata.combining(letter))

    def normalise(self, prefix: str) -> str:
        return self.rewrite(prefix)


class Singular(RewritingFilter):
    """Reduces regular English plurals and possessives."""

    def rewrite(self, text: str) -> str:
        word = text.removesuffix("'s")
        if len(word) <= 3 or word.endswith(("ss", "us")):
            return word
        if word.endswith("ies"):
            return word.removesuffix("ies") + "y"
        if word.endswith(("sses", "xes", "ches", "shes")):
            return word.removesuffix("es")
        return word.removesuffix("s")


class Synonyms(RewritingFilter):
    """Replaces words by their preferred forms."""

    def __init__(self, preferred: Mapping[str, str]) -> None:
        self._preferred = dict(preferred)

    def rewrite(self, text: str) -> str:
        return self._preferred.get(text, text)


class StopWords(TokenFilter):
    """Drops words that are too common to tell documents apart."""

    def __init__(self, words: Iterable[str] = STOP_WORDS) -> None:
        self._words = frozenset(words)

    def apply(self, tokens: Iterable[Token]) -> Iterator[Token]:
        for token in tokens:
            if token.text not in self._words:
                yield token


class Analyser:
    def __init__(self, *filters: TokenFilter, tokenizer: Tokenizer | None = None) -> None:
        self._filters = filters
        self._tokenizer = tokenizer or PatternTokenizer()

    def tokens(self, text: str) -> Iterator[Token]:
        stream = self._tokenizer.split(text)
        for step in self._filters:
            stream = step.apply(stream)
        return stream

    def normalise(self, prefix: str) -> str:
        for step in self._filters:
            prefix = step.normalise(prefix)
        return prefix


def english() -> Analyser:
    """The analyser that text fields have unless they are given another."""
    return Analyser(Fold(), StopWords(), Singular())
