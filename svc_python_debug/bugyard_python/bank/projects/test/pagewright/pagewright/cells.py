from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple
from unicodedata import combining, east_asian_width

from .model import Line, Run

SHY = "\u00ad"
NBSP = "\u00a0"


class Cell(NamedTuple):
    ch: str
    style: str = ""
    note: int | None = None
    # What a line ends with when it breaks after this cell.
    brk: str | None = None


Cells = tuple[Cell, ...]


def cw(ch: str) -> int:
    if ch == SHY or combining(ch):
        return 0
    return 2 if east_asian_width(ch) in ("W", "F") else 1


def measure(s: str) -> int:
    return sum(map(cw, s))


def lit(s: str, style: str = "") -> Cells:
    return tuple(Cell(ch, style) for ch in s)


def chars(cs: Iterable[Cell]) -> str:
    return "".join(c.ch for c in cs).replace(NBSP, " ")


def wid(cs: Cells) -> int:
    return measure(chars(cs))


def pad(n: int) -> Cells:
    return lit(" " * n)


def fill(cs: Cells, w: int) -> Cells:
    return cs + pad(w - wid(cs))


def trim(cs: Cells) -> Cells:
    return cs[: len(chars(cs).rstrip(" "))]


def clip(cs: Cells, w: int) -> Cells:
    for i, c in enumerate(cs):
        w -= cw(c.ch)
        if w < 0:
            return cs[:i]
    return cs


def runs(cs: Cells) -> Line:
    return tuple(Run(chars(g), style) for style, g in groupby(trim(cs), lambda c: c.style))
