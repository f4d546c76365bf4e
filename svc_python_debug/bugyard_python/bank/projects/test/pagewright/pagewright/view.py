from collections.abc import Iterator
from typing import NamedTuple

from .cells import chars, clip, fill, lit, measure
from .engine import Doc
from .errors import need
from .model import Line, Page
from .refs import lookup

RULE = 10


class Hit(NamedTuple):
    page: int
    row: int
    col: int


def plain(line: Line) -> str:
    return "".join(r.text for r in line)


def area(p: Page, w: int, h: int) -> list[str]:
    body = [plain(ln) for ln in p.body]
    foot = ["-" * min(RULE, w), *map(plain, p.notes)] if p.notes else []
    return body + [""] * (h - len(body) - len(foot)) + foot


def footer(p: Page, w: int) -> str:
    room = w - len(p.folio)
    return chars(fill(clip(lit(p.title), room - 1), room)) + p.folio


def render(d: Doc, page: int) -> list[str]:
    p = d.pages[page]
    return [*area(p, d.geo.width, d.geo.height), footer(p, d.geo.width)]


def find(d: Doc, s: str) -> Iterator[Hit]:
    need(bool(s), "text")
    for i, p in enumerate(d.pages):
        for row, ln in enumerate(area(p, d.geo.width, d.geo.height)):
            seen = ""
            for before in ln.split(s)[:-1]:
                seen += before
                yield Hit(i, row, measure(seen))
                seen += s


def where(d: Doc, label: str) -> int:
    return lookup(d.anchors, label)
