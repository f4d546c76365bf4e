from collections import deque
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from .cells import Cell, Cells, clip, lit, pad, wid
from .errors import FitError
from .hyph import Lex, mark

LADDER = 2


class Word(NamedTuple):
    sp: Cells
    cs: Cells


def segments(cs: Cells) -> Iterator[Cells]:
    seg: list[Cell] = []
    for c in cs:
        if c.ch == "\n":
            yield tuple(seg)
            seg = []
        else:
            seg.append(c)
    yield tuple(seg)


def words(seg: Cells, lex: Lex) -> Iterator[Word]:
    sp: Cells = ()
    for blank, g in groupby(seg, lambda c: c.ch == " "):
        if blank:
            sp = (next(g),)
        elif cs := mark(tuple(g), lex):
            yield Word(sp, cs)


def join(ws: list[Word], extra: int = 0) -> Cells:
    out: Cells = ()
    for i, w in enumerate(ws):
        if i:
            q, r = divmod(extra, len(ws) - 1)
            out += w.sp * (1 + q + (i <= r))
        out += w.cs
    return out


def cut(cs: Cells, room: int, hyphen: bool) -> tuple[int, str] | None:
    for i in reversed(range(1, len(cs))):
        end = cs[i - 1].brk
        if end is not None and (hyphen or not end) and wid(cs[:i]) + len(end) <= room:
            return i, end
    return None


def take(q: deque[Word], w: int, hyphen: bool) -> tuple[list[Word], bool]:
    ws: list[Word] = []
    room = w
    while q and wid(q[0].cs) <= room:
        room -= wid(q[0].cs) + 1
        ws.append(q.popleft())
    if not q:
        return ws, False
    sp, cs = q[0]
    at = cut(cs, room, hyphen or not ws)
    if at is None and ws:
        return ws, False
    i, end = at or (len(clip(cs, w)), "")
    if not i:
        raise FitError("line too narrow")
    q[0] = Word(sp, cs[i:])
    return [*ws, Word(sp, cs[:i] + lit(end, cs[i - 1].style))], bool(end)


def place(ws: list[Word], w: int, align: str, last: bool) -> Cells:
    cs = join(ws)
    slack = w - wid(cs)
    if align == "right":
        return pad(slack) + cs
    if align == "center":
        return pad(slack // 2) + cs
    return join(ws, slack) if align == "justify" and not last else cs


def wrap(
    cs: Cells, w: int, lex: Lex, align: str = "left", lead: Cells = (), hang: int = 0
) -> Iterator[Cells]:
    streak = 0
    for seg in segments(cs):
        q = deque(words(seg, lex))
        while True:
            room = w - wid(lead)
            if room < 1:
                raise FitError("line too narrow")
            ws, hyphened = take(q, room, streak < LADDER)
            streak = streak + 1 if hyphened else 0
            yield lead + place(ws, room, align, not q)
            lead = pad(hang)
            if not q:
                break


def hung(tag: str, cs: Cells, w: int, lex: Lex) -> Iterator[Cells]:
    return wrap(cs, w, lex, lead=lit(tag + " "), hang=len(tag) + 1)


def natural(cs: Cells) -> int:
    return max(wid(join(list(words(seg, {})))) for seg in segments(cs))
