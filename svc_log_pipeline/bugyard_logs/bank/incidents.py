"""Which sources meet which drifts. Listing the incidents builds none of them."""

import importlib
import pkgutil
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import combinations
from typing import TypeVar

from bugyard_logs.bank import formats, wrappers
from bugyard_logs.bank.model import Drift, Format, Keyed, Layout, Notation, Source
from bugyard_logs.bank.notations.events import MOVED_DURATIONS
from bugyard_logs.bank.roles import ROLES, Output
from bugyard_logs.bank.syntaxes import JSON
from bugyard_logs.tasks import ACCESS, APP, TRACES
from bugyard_shared.seeding import short_digest, stable_hash

T = TypeVar("T")

# Of every 1000 sets of drifts of a size, how many are problems. A set is kept by its own hash, so
# a new source or drift adds problems and never displaces one.
_KEPT_PER_MILLE = {ACCESS: {1: 1000, 2: 290}, APP: {2: 330, 3: 45}, TRACES: {2: 200, 3: 62}}
_CORRUPTIONS = {"truncation", "container_wrapper", "double_encoding"}
_MALFORMED: tuple[dict[str, object], ...] = (
    {"malformed": True},
    {"error": "unparseable"},
    {"parse_error": True},
)


@dataclass(frozen=True)
class Incident:
    """A source and what changed in its logs: all that defines a built-in problem."""

    format: Format
    source: Source
    drifts: tuple[Drift, ...]

    @cached_property
    def problem_id(self) -> str:
        names = (drift.name for drift in self.drifts)
        return f"{self.format.task_id}/{short_digest(self.source.name, *names)}"

    @property
    def outputs(self) -> dict[str, tuple[str, Output]]:
        """The key and form of each role that the parser must give."""
        return _outputs(self.source)

    @property
    def malformed(self) -> dict[str, object]:
        """What the parser must give for a malformed line."""
        return habit(_MALFORMED, self.source.name, "malformed")

    @property
    def newcomer(self) -> Layout | None:
        return next((drift.layout for drift in self.drifts if drift.layout), None)


def habit(choices: Sequence[T], *names: str) -> T:
    """The choice that the named thing always makes."""
    return choices[stable_hash(*names) % len(choices)]


def notation_of(layout: Layout, role: str) -> Notation:
    return layout.notations.get(role, ROLES[role].usual)


@cache
def _outputs(source: Source) -> dict[str, tuple[str, Output]]:
    roles = (r for r in source.layout.roles if ROLES[r].outputs and r not in source.omit.split())
    forms = {role: habit(ROLES[role].outputs, source.name, role) for role in roles}
    return {r: (habit(form.keys.split(), source.name, r, "key"), form) for r, form in forms.items()}


@cache
def all_formats() -> tuple[Format, ...]:
    names = sorted(module.name for module in pkgutil.iter_modules(formats.__path__))
    return tuple(importlib.import_module(f"{formats.__name__}.{name}").FORMAT for name in names)


def all_incidents() -> Iterator[Incident]:
    for format_ in all_formats():
        for source in format_.sources:
            drifts = sorted(possible_drifts(format_, source), key=lambda drift: drift.name)
            for size, kept in _KEPT_PER_MILLE[format_.task_id].items():
                for chosen in combinations(drifts, size):
                    if _suits(format_.task_id, chosen) and _draw(source, chosen) < kept:
                        yield Incident(format_, source, chosen)


def _draw(source: Source, drifts: Sequence[Drift]) -> int:
    return stable_hash("keep", source.name, *[drift.name for drift in drifts]) % 1000


def _suits(task_id: str, drifts: Sequence[Drift]) -> bool:
    kinds = {drift.kind for drift in drifts}
    if task_id == APP and "new_format" not in kinds:
        return False
    if task_id == TRACES and not kinds & _CORRUPTIONS:
        return False
    return len(kinds) == len({drift.slot for drift in drifts}) == len(drifts)


def possible_drifts(format_: Format, source: Source) -> Iterator[Drift]:
    """Every drift that breaks the source's parser on each line that it touches."""
    layout, outputs = source.layout, _outputs(source)
    shared = layout.syntax.drifts if isinstance(layout.syntax, Keyed) else ()
    for drift in (*format_.drifts, *shared, *wrappers.BY_TASK[format_.task_id]):
        if not drift.role or drift.role in outputs:
            yield drift
    for role in outputs:
        yield from _new_notations(layout, role)
        if role in layout.keys and isinstance(layout.syntax, Keyed):
            yield from _new_keys(source, role)
    for other in all_formats():
        if other.newcomer and other.task_id == format_.task_id and other is not format_:
            yield Drift("new_format", f"joined_by_{other.name}", "format", layout=other.newcomer)


def _new_notations(layout: Layout, role: str) -> Iterator[Drift]:
    is_pattern = isinstance(layout.syntax, re.Pattern)
    allowed = {
        "anywhere": True,
        "pattern": is_pattern,
        "key": role in layout.keys,
        "not in columns": is_pattern or role in layout.keys,
    }
    for new in notation_of(layout, role).drifts:
        if allowed[new.place]:
            yield Drift(new.kind, new.name, role, role=role, notation=new)


def _new_keys(source: Source, role: str) -> Iterator[Drift]:
    if role in MOVED_DURATIONS:
        key, notation = MOVED_DURATIONS[role]
        yield Drift("changed_units", key, role, role=role, notation=notation, key=key)
    taken = {key.partition("/")[0] for key in source.layout.entries}
    for key in ROLES[role].aliases.split():
        outer, nested, _ = key.partition("/")
        usable = outer not in taken and (not nested or source.layout.syntax is JSON)
        # Any one service renames only some of its keys.
        if usable and habit((True, False, False), source.name, key):
            yield Drift("nested_key" if nested else "renamed_key", key, role, role=role, key=key)
