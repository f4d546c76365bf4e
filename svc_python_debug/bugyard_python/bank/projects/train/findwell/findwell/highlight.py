"""Showing where a query matched.

Nothing about offsets is kept in the index. The stored text is analysed again, the query picks
the tokens that it responds to, and their offsets lead back into the original spelling. What a
mark looks like is left to a formatter.
"""

import html
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from .analysis import Token


class Span(NamedTuple):
    start: int
    end: int


class Formatter(ABC):
    @abstractmethod
    def marked(self, text: str) -> str:
        """Render a piece of text that matched."""

    def plain(self, text: str) -> str:
        """Render a piece of text that did not."""
        return text


class Brackets(Formatter):
    def marked(self, text: str) -> str:
        return f"[{text}]"


class Html(Formatter):
    def __init__(self, tag: str = "mark") -> None:
        self._tag = tag

    def marked(self, text: str) -> str:
        return f"<{self._tag}>{self.plain(text)}</{self._tag}>"

    def plain(self, text: str) -> str:
        return html.escape(text)


def spans(text: str, tokens: Iterable[Token]) -> list[Span]:
    """Order the marked tokens, and join those that only white space separates."""
    joined: list[Span] = []
    for span in sorted(Span(token.start, token.end) for token in tokens):
        if joined and not text[joined[-1].end : span.start].strip():
            joined[-1] = Span(joined[-1].start, span.end)
        else:
            joined.append(span)
    return joined


def render(text: str, marks: Sequence[Span], window: Span, formatter: Formatter) -> str:
    """Format a part of the text. The window must not cut through a mark."""
    pieces = []
    cursor = window.start
    for start, end in marks:
        if window.start <= start < window.end:
            pieces.append(formatter.plain(text[cursor:start]))
            pieces.append(formatter.marked(text[start:end]))
            cursor = end
    pieces.append(formatter.plain(text[cursor : window.end]))
    return "".join(pieces)


def windows(words: Sequence[Span], marks: Sequence[Span], context: int) -> Iterator[Span]:
    """Yield the stretches around the marks, joined where they share a word."""
    current = None
    for mark in marks:
        touched = [n for n, w in enumerate(words) if w.end > mark.start and w.start < mark.end]
        around = words[max(touched[0] - context, 0) : touched[-1] + context + 1]
        window = Span(around[0].start, around[-1].end)
        if current is None:
            current = window
        elif window.start < current.end:
            current = Span(current.start, window.end)
        else:
            yield current
            current = window
    if current is not None:
        yield current
