from collections.abc import Iterable, Iterator, Mapping
from itertools import accumulate, groupby

from .cells import SHY, Cell, Cells, chars
from .errors import need

Lex = Mapping[str, tuple[int, ...]]

LEFT = 2
RIGHT = 3


def entries(words: Iterable[str]) -> Iterator[tuple[str, tuple[int, ...]]]:
    for w in words:
        bits = w.split("-")
        need(all(map(str.isalpha, bits)), "word")
        key = "".join(bits).lower()
        yield key, tuple(p for p in accumulate(map(len, bits)) if LEFT <= p <= len(key) - RIGHT)


def soft(w: Cells) -> Iterator[Cell]:
    for c, nxt in zip(w, chars(w[1:]) + " ", strict=True):
        if c.ch != SHY:
            yield c._replace(brk="-") if nxt == SHY else c


def known(w: Cells, lex: Lex) -> Iterator[Cell]:
    for (_, code), g in groupby(w, lambda c: (c.ch.isalpha(), "c" in c.style)):
        cs = tuple(g)
        pts = () if code else lex.get(chars(cs).lower(), ())
        for i, c in enumerate(cs, 1):
            yield c._replace(brk="-") if i in pts else c


def dashes(w: Cells) -> Iterator[Cell]:
    s = f" {chars(w)} "
    for i, c in enumerate(w):
        inner = s[i].isalnum() and s[i + 2].isalnum()
        yield c._replace(brk="") if c.ch == "-" and inner and "c" not in c.style else c


def mark(w: Cells, lex: Lex) -> Cells:
    return tuple(dashes(tuple(soft(w) if SHY in chars(w) else known(w, lex))))
