from typing import NamedTuple

from .engine import Doc, changed
from .errors import need


class Hist(NamedTuple):
    doc: Doc
    limit: int = 20
    past: tuple[Doc, ...] = ()
    future: tuple[Doc, ...] = ()


def shown(h: Hist, d: Doc) -> Doc:
    return d._replace(dirty=changed(h.doc.pages, d.pages))


def commit(h: Hist, d: Doc) -> Hist:
    need(h.limit > 0, "limit")
    return Hist(shown(h, d), h.limit, (*h.past, h.doc)[-h.limit :])


def undo(h: Hist) -> Hist:
    if not h.past:
        raise IndexError("nothing to undo")
    return Hist(shown(h, h.past[-1]), h.limit, h.past[:-1], (h.doc, *h.future))


def redo(h: Hist) -> Hist:
    if not h.future:
        raise IndexError("nothing to redo")
    return Hist(shown(h, h.future[0]), h.limit, (*h.past, h.doc), h.future[1:])
