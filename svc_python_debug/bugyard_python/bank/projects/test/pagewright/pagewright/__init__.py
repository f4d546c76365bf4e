"""Page layout for monospaced text."""

from .cells import measure
from .edit import delete, insert, learn, move, replace, reshape
from .engine import Doc, layout
from .errors import FitError, LayoutError, MarkupError, RefError, UnstableError
from .hist import Hist, commit, redo, undo
from .model import Break, Col, Geo, Head, Items, Page, Para, Pre, Run, Table, Toc
from .source import read
from .view import Hit, find, plain, render, where

__all__ = [
    "Break",
    "Col",
    "Doc",
    "FitError",
    "Geo",
    "Head",
    "Hist",
    "Hit",
    "Items",
    "LayoutError",
    "MarkupError",
    "Page",
    "Para",
    "Pre",
    "RefError",
    "Run",
    "Table",
    "Toc",
    "UnstableError",
    "commit",
    "delete",
    "find",
    "insert",
    "layout",
    "learn",
    "measure",
    "move",
    "plain",
    "read",
    "redo",
    "render",
    "replace",
    "reshape",
    "undo",
    "where",
]
