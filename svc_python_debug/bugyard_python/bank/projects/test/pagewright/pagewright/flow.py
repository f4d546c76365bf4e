from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from .cells import SHY, Cell, Cells, chars, clip, lit, pad, wid
from .grid import band, columns, rule, widths
from .hyph import Lex
from .markup import Note, Ref, parse
from .model import Block, Head, Items, Para, Pre, Run, Table
from .refs import Ctx, Entry, Vals
from .wrap import hung, wrap

TAB = 4

Inker = Callable[[str], Cells]


class Part(NamedTuple):
    lines: tuple[Cells, ...]
    solid: bool = False
    keep: bool = False
    again: tuple[Cells, ...] = ()


class Box(NamedTuple):
    parts: tuple[Part, ...]
    notes: dict[int, tuple[Cells, ...]]


def ink(xs: Iterable[Run | Ref], vals: Vals) -> Cells:
    out: Cells = ()
    for x in xs:
        out += lit(x.text if isinstance(x, Run) else dict(vals)[x.kind, x.label], x.style)
    return out


def bare(s: str, vals: Vals) -> Cells:
    return ink((x for x in parse(s) if not isinstance(x, Note)), vals)


def para(b: Para, w: int, lex: Lex, put: Inker) -> Iterator[Part]:
    ls = wrap(put(b.text), w, lex, b.align, pad(b.margin + b.indent), b.margin)
    yield Part(tuple(ls), keep=b.keep)


def head(b: Head, num: str, w: int, put: Inker) -> Iterator[Part]:
    ls = tuple(hung(num, put(b.text), w, {}))
    if b.level < 3:
        ls += (lit("=-"[b.level - 1] * max(map(wid, ls))),)
    yield Part(ls, solid=True, keep=True)


def items(b: Items, w: int, lex: Lex, put: Inker) -> Iterator[Part]:
    tags = ["-" if b.start is None else f"{b.start + i}." for i in range(len(b.items))]
    for tag, s in zip(tags, b.items, strict=True):
        yield Part(tuple(hung(tag.rjust(max(map(len, tags))), put(s), w, lex)))


def pre(b: Pre, w: int) -> Iterator[Part]:
    yield Part(tuple(clip(lit(s.expandtabs(TAB), "c"), w) for s in b.text.split("\n")))


def table(b: Table, num: str, w: int, lex: Lex, put: Inker) -> Iterator[Part]:
    if b.caption:
        yield Part(tuple(hung(f"Table {num}:", put(b.caption), w, lex)), solid=True, keep=True)
    header, *rows = [[put(s) for s in row] for row in (b.header, *b.rows)]
    cols = columns(b)
    ws = widths(cols, [header, *rows], w)
    top: tuple[Cells, ...] = ()
    if header:
        top = (*band(header, cols, ws, lex), rule(ws))
        yield Part(top, solid=True, keep=True)
    for row in rows:
        yield Part(tuple(band(row, cols, ws, lex)), solid=True, again=top)


def toc(es: tuple[Entry, ...], w: int) -> Iterator[Part]:
    for e in es:
        room = w - max(len(x.folio) for x in es) - 1
        *ls, last = hung("  " * (e.level - 1) + e.num, bare(e.text, e.vals), room, {})
        dots = "." * (w - wid(last) - len(e.folio))
        yield Part((*ls, last + lit(dots + e.folio)), solid=True)


def parts(b: Block, ctx: Ctx, w: int, lex: Lex, put: Inker) -> Iterator[Part]:
    match b:
        case Para():
            return para(b, w, lex, put)
        case Head():
            return head(b, ctx.num, w, put)
        case Items():
            return items(b, w, lex, put)
        case Pre():
            return pre(b, w)
        case Table():
            return table(b, ctx.num, w, lex, put)
    return toc(ctx.toc, w)


def flow(b: Block, ctx: Ctx, w: int, lex: Lex) -> Box:
    notes: dict[int, tuple[Cells, ...]] = {}

    def put(s: str) -> Cells:
        out: Cells = ()
        for x in parse(s):
            if isinstance(x, Note):
                n = ctx.notes[len(notes)]
                notes[n] = tuple(hung(f"[{n}]", ink(x.body, ctx.vals), w, lex))
                out += (Cell("[", note=n), *lit(f"{n}]"))
            else:
                out += ink([x], ctx.vals)
        return out

    return Box(tuple(parts(b, ctx, w, lex, put)), notes)


def title(b: Head, ctx: Ctx) -> str:
    return " ".join(chars(bare(b.text, ctx.vals)).replace(SHY, "").split())
