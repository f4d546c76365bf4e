from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .errors import RefError
from .markup import Inline, Note, Ref, parse
from .model import LEVELS, Block, Geo, Head, Para, Pre, Table, Toc, texts

ROMAN = (
    *((1000, "m"), (900, "cm"), (500, "d"), (400, "cd"), (100, "c"), (90, "xc")),
    *((50, "l"), (40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i")),
)

Vals = tuple[tuple[tuple[str, str], str], ...]


class Entry(NamedTuple):
    num: str
    level: int
    text: str
    vals: Vals
    folio: str


class Ctx(NamedTuple):
    num: str
    notes: range
    vals: Vals
    toc: tuple[Entry, ...]


def folio(page: int, g: Geo) -> str:
    n = g.first + page
    if not g.roman:
        return str(n)
    out = ""
    for v, s in ROMAN:
        k, n = divmod(n, v)
        out += s * k
    return out


def inlines(b: Block) -> Iterator[Inline]:
    for s in texts(b):
        yield from parse(s)


def cites(b: Block, deep: bool) -> Iterator[Ref]:
    for x in inlines(b):
        if isinstance(x, Ref):
            yield x
        elif deep and isinstance(x, Note):
            yield from (y for y in x.body if isinstance(y, Ref))


def labels(bs: Sequence[Block]) -> dict[str, int]:
    out = {}
    for i, b in enumerate(bs):
        if isinstance(b, Para | Head | Pre | Table) and b.label is not None:
            if b.label in out:
                raise RefError(f"duplicate label {b.label}")
            out[b.label] = i
    return out


def lookup(labs: dict[str, int], label: str) -> int:
    if label not in labs:
        raise RefError(f"unknown label {label}")
    return labs[label]


def numbers(bs: Sequence[Block]) -> Iterator[str]:
    sec = [0] * LEVELS
    tab = 0
    for b in bs:
        if isinstance(b, Head):
            sec[b.level - 1] += 1
            sec[b.level :] = [0] * (LEVELS - b.level)
            yield ".".join(map(str, sec[: b.level]))
        elif isinstance(b, Table) and b.caption:
            tab += 1
            yield str(tab)
        else:
            yield ""


def notes(bs: Sequence[Block], g: Geo) -> Iterator[range]:
    n = 1
    for b in bs:
        if g.restart and isinstance(b, Head) and b.level == 1:
            n = 1
        k = sum(isinstance(x, Note) for x in inlines(b))
        yield range(n, n + k)
        n += k


def contexts(bs: Sequence[Block], g: Geo, at: dict[int, int]) -> Iterator[Ctx]:
    labs = labels(bs)
    nums = list(numbers(bs))

    def value(r: Ref) -> str:
        i = lookup(labs, r.label)
        if r.kind == "page":
            return folio(at[i], g)
        if not nums[i]:
            raise RefError(f"unnumbered label {r.label}")
        return nums[i]

    def vals(b: Block, deep: bool) -> Vals:
        return tuple(((r.kind, r.label), value(r)) for r in cites(b, deep))

    def toc(depth: int) -> Iterator[Entry]:
        for i, h in enumerate(bs):
            if isinstance(h, Head) and h.level <= depth:
                yield Entry(nums[i], h.level, h.text, vals(h, deep=False), folio(at[i], g))

    for b, num, ns in zip(bs, nums, notes(bs, g), strict=True):
        yield Ctx(num, ns, vals(b, deep=True), tuple(toc(b.depth)) if isinstance(b, Toc) else ())
