from collections.abc import Sequence

from .engine import Doc, build
from .hyph import entries
from .model import Block, Geo


def bound(i: int, top: int) -> None:
    if not 0 <= i <= top:
        raise IndexError(i)


def redraw(d: Doc, bs: Sequence[Block]) -> Doc:
    return build(bs, d.geo, d.lex, d.boxes, d.pages)


def splice(d: Doc, i: int, n: int, new: Sequence[Block]) -> Doc:
    bound(n, len(d.blocks))
    bound(i, len(d.blocks) - n)
    return redraw(d, [*d.blocks[:i], *new, *d.blocks[i + n :]])


def insert(d: Doc, i: int, *blocks: Block) -> Doc:
    return splice(d, i, 0, blocks)


def delete(d: Doc, i: int, n: int = 1) -> Doc:
    return splice(d, i, n, ())


def replace(d: Doc, i: int, block: Block) -> Doc:
    return splice(d, i, 1, [block])


def move(d: Doc, i: int, j: int) -> Doc:
    bs = list(d.blocks)
    for k in (i, j):
        bound(k, len(bs) - 1)
    bs.insert(j, bs.pop(i))
    return redraw(d, bs)


def reshape(d: Doc, geo: Geo) -> Doc:
    return build(d.blocks, geo, d.lex, d.boxes, d.pages)


def learn(d: Doc, *words: str) -> Doc:
    lex = {**d.lex, **dict(entries(words))}
    return build(d.blocks, d.geo, lex, d.boxes if lex == d.lex else {}, d.pages)
