"""What a format module declares.

A record maps roles (`time`, `status`, `trace_id`, ...) to values. A notation writes one value, a
layout arranges the written values in a line, and a drift changes either. Functions called parser
code here are copied, with all that they use, into the parsers that a problem shows and solves with.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from bugyard_logs.bank.scene import Scene
from bugyard_shared.contract import Split

Splitter = Callable[[str], Mapping[str, Any] | None]
Place = Literal["anywhere", "pattern", "key", "not in columns"]
_ROLE = re.compile(r"\{(\w+)")


@dataclass(frozen=True, eq=False)
class Notation:
    """One way of writing a value. The fields from `kind` on are for one that a log drifts to."""

    write: Callable[[Any], Any] | None = None
    """Gives what goes in the line; a key whose value is None is left out."""
    read: Callable[[Any], Any] | None = None
    """Parser code that gives the value back."""
    fit: Callable[[Any, Scene], Any] | None = None
    """Turns the drawn value into one that this notation is used for, before it is written."""
    note: str = ""
    """What `output_spec` has to say for the notation to be read in only one way."""
    optional: bool = False
    drifts: tuple["Notation", ...] = ()
    """Notations that may replace this one. `read` must fail on every value in them."""
    kind: str = ""
    name: str = ""
    shape: str = ""
    """A pattern for all text in this notation, and for none in those that it may replace."""
    place: Place = "anywhere"


@dataclass(frozen=True)
class Keyed:
    """A syntax of keys and values. `split` is parser code."""

    name: str
    join: Callable[[dict[str, Any]], str]
    split: Splitter
    drifts: tuple["Drift", ...] = ()


@dataclass(frozen=True, eq=False)
class Layout:
    """A line's shape: a template with the pattern or parser code that splits it, or keys.

    Templates name roles in braces. A key with slashes is nested. A key whose template holds more
    than one role is a header, which the parser code in `unpack` splits into its roles.
    """

    template: str | Mapping[str, Any]
    syntax: re.Pattern[str] | Splitter | Keyed
    notations: Mapping[str, Notation] = field(default_factory=dict)
    """For the roles that are not in their usual notation."""
    unpack: Callable[[str], Mapping[str, Any]] | None = None
    note: str = ""

    @cached_property
    def entries(self) -> Mapping[str, Any]:
        return {"": self.template} if isinstance(self.template, str) else self.template

    @cached_property
    def roles(self) -> tuple[str, ...]:
        """In the order in which they are written."""
        found = _ROLE.findall(" ".join(map(str, self.entries.values())))
        return tuple(dict.fromkeys(found))

    @cached_property
    def keys(self) -> Mapping[str, str]:
        """The key of each role that has one to itself."""
        pairs = self.entries.items()
        return {role: key for key, text in pairs for role in self.roles if text == f"{{{role}}}"}

    @cached_property
    def header(self) -> str:
        """The key that `unpack` reads."""
        return next(key for key, text in self.entries.items() if str(text).count("{") > 1)


@dataclass(frozen=True, eq=False)
class Drift:
    """Something that changed upstream, with the parser code that copes with it."""

    kind: str
    name: str
    slot: str
    """Two drifts in one slot never meet in a problem."""
    note: str = ""
    role: str = ""
    notation: Notation | None = None
    key: str = ""
    """The role's new key."""
    cut: bool = False
    """The line ends inside the role's value."""
    layout: Layout | None = None
    """Another format that has joined the stream."""
    edit: Callable[[str, Scene], str] | None = None
    undo: Callable[[str], str] | None = None
    """Parser code that makes a drifted line readable again, and leaves any other as it is."""
    depth: int = 0
    """Edits apply from the lowest depth up. From 1 on they work on a line of any layout."""
    pattern_tail: str = ""
    split: Splitter | None = None


@dataclass(frozen=True, eq=False)
class Source:
    """A service that writes logs. Its name seeds its problems, so it must never change."""

    name: str
    split: Split
    nouns: str
    """What it deals in, as words; its paths, messages and operations are made from them."""
    layout: Layout
    omit: str = ""
    """Roles that are in its lines and not in its parser's output."""


@dataclass(frozen=True, eq=False)
class Format:
    name: str
    title: str
    task_id: str
    sources: tuple[Source, ...]
    drifts: tuple[Drift, ...] = ()
    """Those particular to it. Notations, syntaxes and the task bring the rest."""
    newcomer: Layout | None = None
    """How it looks when it joins another format's stream."""
