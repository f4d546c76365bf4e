"""Unfolds repeat signs and numbered endings into playing order."""

from dataclasses import dataclass, field

from .errors import NotationError
from .phrase import Note


@dataclass
class BarLine:
    token: int


Item = Note | BarLine


@dataclass
class _Section:
    token: int
    # Each item comes with the passes that play it; none means all of them.
    items: list[tuple[Item, list[int]]] = field(default_factory=list)
    ending: list[int] = field(default_factory=list)


class Unfolder:
    def __init__(self) -> None:
        self._played: list[Item] = []
        self._open: list[_Section] = []

    def add(self, item: Item) -> None:
        if self._open:
            section = self._open[-1]
            section.items.append((item, section.ending))
        else:
            self._played.append(item)

    def _innermost(self, token: int) -> _Section:
        if not self._open:
            raise NotationError("no open repeat", token)
        return self._open[-1]

    def begin(self, token: int) -> None:
        self._open.append(_Section(token))

    def ending(self, passes: list[int], token: int) -> None:
        self._innermost(token).ending = passes

    def end(self, times: int | None, token: int) -> None:
        section = self._innermost(token)
        self._open.pop()
        if times is None:
            times = max([2, *(number for _, passes in section.items for number in passes)])
        for number in range(1, times + 1):
            for item, passes in section.items:
                if not passes or number in passes:
                    self.add(item)

    def finish(self) -> list[Item]:
        if self._open:
            raise NotationError("unclosed repeat", self._open[-1].token)
        return self._played
