from collections.abc import Iterator, Sequence
from itertools import zip_longest

from .cells import Cells, fill, lit
from .errors import FitError
from .hyph import Lex
from .model import Col, Table
from .wrap import natural, wrap

SEP = " | "


def columns(t: Table) -> list[Col]:
    n = max(map(len, (t.header, *t.rows)))
    return [*t.cols, *[Col()] * (n - len(t.cols))]


def widths(cols: list[Col], rows: Sequence[Sequence[Cells]], w: int) -> list[int]:
    ws = [
        c.width or max([1, *(natural(row[i]) for row in rows if i < len(row))])
        for i, c in enumerate(cols)
    ]
    for _ in range(sum(ws) + len(SEP) * (len(ws) - 1) - w):
        flex = [(ws[i], i) for i, c in enumerate(cols) if c.width is None and ws[i] > 1]
        if not flex:
            raise FitError("table too wide")
        ws[max(flex)[1]] -= 1
    return ws


def band(row: Sequence[Cells], cols: list[Col], ws: list[int], lex: Lex) -> Iterator[Cells]:
    stacks = [
        list(wrap(row[i] if i < len(row) else (), ws[i], lex, c.align)) for i, c in enumerate(cols)
    ]
    for level in zip_longest(*stacks, fillvalue=()):
        first, *rest = map(fill, level, ws)
        yield sum((lit(SEP) + cs for cs in rest), first)


def rule(ws: list[int]) -> Cells:
    return lit("-+-".join("-" * w for w in ws))
