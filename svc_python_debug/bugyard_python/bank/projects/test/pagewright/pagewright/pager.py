from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .cells import Cells
from .errors import FitError
from .flow import Box, Part
from .model import Block, Break, Geo


class Slot(NamedTuple):
    blk: int
    line: Cells
    notes: tuple[Cells, ...]
    gap: int
    again: tuple[Cells, ...]
    loose: bool


class Sheet(NamedTuple):
    body: list[Cells]
    notes: list[Cells]
    blks: list[int]


def loose(p: Part, k: int, g: Geo) -> bool:
    left = len(p.lines) - k
    if not left:
        return not p.keep
    return not p.solid and k >= g.orphans and left >= g.widows


def slots(i: int, box: Box, g: Geo) -> Iterator[Slot]:
    gap = g.gap
    for p in box.parts:
        for k, line in enumerate(p.lines, 1):
            marks = sorted(c.note for c in line if c.note is not None)
            notes = tuple(ln for n in marks for ln in box.notes[n])
            yield Slot(i, line, notes, gap, p.again, loose(p, k, g))
            gap = 0


def stretches(bs: Sequence[Block], boxes: Sequence[Box], g: Geo) -> Iterator[list[Slot]]:
    ss: list[Slot] = []
    for i, b in enumerate(bs):
        if isinstance(b, Break):
            yield ss
            ss = []
        else:
            ss += slots(i, boxes[i], g)
    yield ss


def lead(s: Slot, top: bool) -> tuple[Cells, ...]:
    return s.again if top else ((),) * s.gap


def capacity(ss: list[Slot], h: int) -> int:
    body = notes = 0
    for i, s in enumerate(ss):
        body += len(lead(s, i == 0)) + 1
        notes += len(s.notes)
        if body + notes + bool(notes) > h:
            return i
    return len(ss)


def split(ss: list[Slot], h: int) -> int:
    n = capacity(ss, h)
    if not n:
        raise FitError("page too short")
    if n == len(ss):
        return n
    return max((k for k, s in enumerate(ss[:n], 1) if s.loose), default=n)


def sheet(ss: list[Slot]) -> Sheet:
    body = [ln for i, s in enumerate(ss) for ln in (*lead(s, i == 0), s.line)]
    return Sheet(body, [ln for s in ss for ln in s.notes], [s.blk for s in ss])


def paginate(bs: Sequence[Block], boxes: Sequence[Box], g: Geo) -> Iterator[Sheet]:
    for ss in stretches(bs, boxes, g):
        while ss:
            n = split(ss, g.height)
            yield sheet(ss[:n])
            ss = ss[n:]


def starts(sheets: Sequence[Sheet]) -> dict[int, int]:
    at: dict[int, int] = {}
    for p, sh in enumerate(sheets):
        for i in sh.blks:
            at.setdefault(i, p)
    return at
