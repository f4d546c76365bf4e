from collections.abc import Iterator
from typing import NamedTuple

from .errors import need

ALIGNS = ("left", "right", "center", "justify")
LEVELS = 3


class Para(NamedTuple):
    text: str
    align: str = "left"
    indent: int = 0
    margin: int = 0
    keep: bool = False
    label: str | None = None


class Head(NamedTuple):
    text: str
    level: int = 1
    label: str | None = None


class Items(NamedTuple):
    items: tuple[str, ...]
    start: int | None = None


class Pre(NamedTuple):
    text: str
    label: str | None = None


class Col(NamedTuple):
    align: str = "left"
    width: int | None = None


class Table(NamedTuple):
    rows: tuple[tuple[str, ...], ...]
    cols: tuple[Col, ...] = ()
    header: tuple[str, ...] = ()
    caption: str = ""
    label: str | None = None


class Toc(NamedTuple):
    depth: int = 2


class Break(NamedTuple):
    pass


Block = Para | Head | Items | Pre | Table | Toc | Break


class Geo(NamedTuple):
    width: int = 60
    height: int = 40
    gap: int = 1
    orphans: int = 2
    widows: int = 2
    first: int = 1
    roman: bool = False
    restart: bool = False


class Run(NamedTuple):
    text: str
    style: str = ""


Line = tuple[Run, ...]


class Page(NamedTuple):
    folio: str
    title: str
    body: tuple[Line, ...]
    notes: tuple[Line, ...]


def texts(b: Block) -> Iterator[str]:
    match b:
        case Para() | Head():
            yield b.text
        case Items():
            yield from b.items
        case Table():
            yield b.caption
            for row in (b.header, *b.rows):
                yield from row


def check_geo(g: Geo) -> None:
    need(g.width > 0, "width")
    need(g.height > 0, "height")
    need(g.gap >= 0, "gap")
    need(g.orphans > 0, "orphans")
    need(g.widows > 0, "widows")
    need(g.first > 0, "first")


def check(b: Block) -> None:
    match b:
        case Para():
            need(b.align in ALIGNS, "align")
            need(b.margin >= 0, "margin")
            need(b.margin + b.indent >= 0, "indent")
        case Head():
            need(1 <= b.level <= LEVELS, "level")
        case Toc():
            need(1 <= b.depth <= LEVELS, "depth")
        case Table():
            need(any(b.rows), "rows")
            for c in b.cols:
                need(c.align in ALIGNS, "align")
                need(c.width is None or c.width > 0, "width")
