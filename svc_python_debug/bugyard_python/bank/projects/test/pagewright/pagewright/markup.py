from collections.abc import Iterator
from typing import NamedTuple

from .cells import NBSP
from .errors import MarkupError
from .model import Run


class Ref(NamedTuple):
    kind: str
    label: str
    style: str


class Note(NamedTuple):
    body: tuple[Run | Ref, ...]


Inline = Run | Ref | Note


def upto(it: Iterator[str], end: str) -> str:
    out = ""
    for ch in it:
        if ch == end:
            return out
        out += ch
    raise MarkupError(f"missing {end}")


def note(it: Iterator[str]) -> Note:
    body = []
    for x in scan(it, nested=True):
        if isinstance(x, Note):
            raise MarkupError("note in note")
        body.append(x)
    return Note(tuple(body))


def command(it: Iterator[str], style: str) -> Inline:
    kind = upto(it, ":")
    if kind == "note":
        return note(it)
    if kind not in ("ref", "page"):
        raise MarkupError(f"unknown command {kind}")
    return Ref(kind, upto(it, "}"), style)


def toggle(style: str, flag: str) -> str:
    return "".join(sorted(set(style) ^ {flag}))


def scan(it: Iterator[str], nested: bool) -> Iterator[Inline]:
    style = ""
    for ch in it:
        if ch == "}" and nested:
            break
        if ch in "*_":
            style = toggle(style, "b" if ch == "*" else "i")
        elif ch == "`":
            yield Run(upto(it, "`").replace(" ", NBSP), toggle(style, "c"))
        elif ch == "{":
            yield command(it, style)
        elif ch == "\\":
            yield Run(next(it, ch), style)
        else:
            yield Run(NBSP if ch == "~" else ch, style)
    else:
        if nested:
            raise MarkupError("missing }")
    if style:
        raise MarkupError(f"open style {style}")


def parse(s: str) -> Iterator[Inline]:
    return scan(iter(s), nested=False)
