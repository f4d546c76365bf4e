from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from .cells import runs
from .errors import UnstableError
from .flow import Box, flow, title
from .hyph import Lex, entries
from .model import Block, Geo, Head, Page, check, check_geo
from .pager import Sheet, paginate, starts
from .refs import Ctx, contexts, folio, labels


class Key(NamedTuple):
    block: Block
    ctx: Ctx
    width: int


class Doc(NamedTuple):
    blocks: tuple[Block, ...]
    geo: Geo
    pages: tuple[Page, ...]
    reflowed: tuple[int, ...]
    dirty: tuple[int, ...]
    lex: Lex
    boxes: Mapping[Key, Box]
    anchors: dict[str, int]


def keys(bs: Sequence[Block], g: Geo, at: dict[int, int]) -> list[Key]:
    return [Key(b, ctx, g.width) for b, ctx in zip(bs, contexts(bs, g, at), strict=True)]


def settle(
    bs: Sequence[Block], g: Geo, lex: Lex, memo: dict[Key, Box]
) -> tuple[list[Key], list[Sheet]]:
    ks = keys(bs, g, dict.fromkeys(range(len(bs)), 0))
    tried = []
    while ks not in tried:
        tried.append(ks)
        for k in ks:
            memo[k] = memo.get(k) or flow(k.block, k.ctx, k.width, lex)
        sheets = list(paginate(bs, [memo[k] for k in ks], g))
        ks = keys(bs, g, starts(sheets))
    if ks != tried[-1]:
        raise UnstableError("page numbers do not settle")
    return ks, sheets


def pages(ks: Sequence[Key], sheets: Sequence[Sheet], g: Geo) -> Iterator[Page]:
    name = ""
    for p, sh in enumerate(sheets):
        for i in sh.blks:
            b = ks[i].block
            if isinstance(b, Head) and b.level == 1:
                name = title(b, ks[i].ctx)
        yield Page(folio(p, g), name, tuple(map(runs, sh.body)), tuple(map(runs, sh.notes)))


def changed(old: Sequence[Page], new: Sequence[Page]) -> tuple[int, ...]:
    return tuple(i for i, p in enumerate(new) if i >= len(old) or p != old[i])


def build(
    bs: Sequence[Block], g: Geo, lex: Lex, boxes: Mapping[Key, Box], old: Sequence[Page]
) -> Doc:
    check_geo(g)
    for b in bs:
        check(b)
    memo = dict(boxes)
    ks, sheets = settle(bs, g, lex, memo)
    ps = tuple(pages(ks, sheets, g))
    at = starts(sheets)
    return Doc(
        blocks=tuple(bs),
        geo=g,
        pages=ps,
        reflowed=tuple(i for i, k in enumerate(ks) if k not in boxes),
        dirty=changed(old, ps),
        lex=lex,
        boxes={k: memo[k] for k in ks},
        anchors={label: at[i] for label, i in labels(bs).items()},
    )


def layout(blocks: Iterable[Block], geo: Geo | None = None, words: Iterable[str] = ()) -> Doc:
    return build(list(blocks), geo or Geo(), dict(entries(words)), {}, ())
