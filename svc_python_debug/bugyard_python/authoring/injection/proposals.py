"""A sandbox job that proposes bugs for an imported solution."""

import ast
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, zip_longest
from typing import Any, TypeVar

from bugyard_python.authoring.injection.edits import Edit, all_edits
from bugyard_python.bank.listing import normalise
from bugyard_python.runtime.quality import find_flaws
from bugyard_shared.sandbox.answers.definitions import statements
from bugyard_shared.sandbox.protocol import Emit
from bugyard_shared.seeding import stable_hash

T = TypeVar("T")


def varied(items: Iterable[T], edit_of: Callable[[T], Edit]) -> list[T]:
    """The items in a fixed, shuffled order in which categories, and their kinds, take turns."""
    groups: dict[str, dict[str, list[T]]] = {}
    for item in sorted(items, key=lambda each: stable_hash(edit_of(each).source)):
        edit = edit_of(item)
        groups.setdefault(edit.category, {}).setdefault(edit.kind, []).append(item)
    return _in_turns([_in_turns(kinds.values()) for kinds in groups.values()])


def _in_turns(groups: Iterable[Sequence[T]]) -> list[T]:
    return [item for item in chain(*zip_longest(*groups)) if item is not None]


def propose_bugs(payload: dict[str, Any], emit: Emit) -> None:
    """Emit the normalised solution, then `[category, code]` for edits that leave no tell."""
    listing = normalise(payload["solution"])
    emit(listing)
    flaws = find_flaws(statements(ast.parse(listing)), [payload["name"]])
    for edit in varied(all_edits(listing), lambda edit: edit)[: payload["limit"]]:
        try:
            code = normalise(edit.source)
        except SyntaxError:
            continue
        if find_flaws(statements(ast.parse(code)), [payload["name"]]) == flaws:
            emit([edit.category, code])
