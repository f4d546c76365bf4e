"""The edits that could be bugs in a project's file. Some change no behaviour."""

import ast
from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import TypeVar

from bugyard_python.authoring.injection import expression_edits, in_place, statement_edits
from bugyard_python.authoring.injection.sites import Listing, Site
from bugyard_shared.splices import Splice, spliced
from bugyard_shared.text import lines_of
from bugyard_shared.workspace.diffs import line_splices

T = TypeVar("T")
# These are plain at a glance, or read as nobody would write.
_UNLIKELY = {"wrong_container", "drop_conversion", "swap_operands", "wrong_conversion"}
_SIMPLE = (ast.Assign, ast.AugAssign, ast.Expr)


@dataclass(frozen=True)
class Slip:
    kind: str
    path: str
    places: tuple[tuple[Splice, ...], ...]
    """One or two edits. Each of two must do harm by itself."""

    @property
    def splices(self) -> list[Splice]:
        return sorted(splice for place in self.places for splice in place)


@dataclass(frozen=True)
class _Draft:
    kind: str
    change: tuple[str, str]
    """What it replaces and with what, by which its twins are found."""
    write: Callable[[], list[Splice] | None]


def in_turns(streams: list[Iterator[T]]) -> Iterator[T]:
    """One from each in turn, until all are spent."""
    pending = deque(streams)
    while pending:
        if (item := next(stream := pending.popleft(), None)) is not None:
            yield item
            pending.append(stream)


def overlap(some: list[Splice], others: list[Splice]) -> bool:
    """Whether two changes to a file touch the same or neighbouring lines."""
    return any(a <= other_b and other_a <= b for a, b, _ in some for other_a, other_b, _ in others)


def slips_by_function(path: str, text: str, rng: Random) -> dict[str, Iterator[Slip]]:
    """For each function's qualified name, its slips: each kind in turn, in a random order."""
    drafts: dict[str, list[_Draft]] = defaultdict(list)
    for name, site, rewrite in _sites(text):
        drafts[name] += _drafts(site, rewrite)
    twins = defaultdict(list)
    for draft in (draft for own in drafts.values() for draft in own):
        twins[draft.kind, draft.change].append(draft)
    return {name: _slips(path, own, twins, Random(rng.random())) for name, own in drafts.items()}


def _slips(
    path: str,
    drafts: list[_Draft],
    twins: dict[tuple[str, tuple[str, str]], list[_Draft]],
    rng: Random,
) -> Iterator[Slip]:
    rng.shuffle(drafts)
    by_kind = defaultdict(list)
    for draft in drafts:
        by_kind[draft.kind].append(draft)
    kinds = list(by_kind.values())
    rng.shuffle(kinds)
    for draft in in_turns([iter(kind) for kind in kinds]):
        if not (first := draft.write()):
            continue
        # A lone name or number is the same in many places that have nothing in common.
        others = [each for each in twins[draft.kind, draft.change] if each is not draft]
        second = others and not draft.change[0].isidentifier() and rng.choice(others).write()
        if second and len(draft.change[0]) > 5 and not overlap(first, second):
            yield Slip(f"{draft.kind}_twice", path, (tuple(first), tuple(second)))
        yield Slip(draft.kind, path, (tuple(first),))


Rewrite = Callable[[Callable[[str], str | None]], list[Splice] | None]
"""Takes an edit of one top-level statement's text, and gives it as splices of the whole file."""


def _sites(text: str) -> Iterator[tuple[str, Site, Rewrite]]:
    lines = lines_of(text)
    for node in ast.parse(text).body:
        if not isinstance(node, ast.FunctionDef | ast.ClassDef):
            continue
        offset = sum(map(len, lines[: node.lineno - 1]))
        source = "".join(lines[node.lineno - 1 : node.end_lineno])
        listing, rewrite = Listing(source), partial(_rewrite, text, offset, source)
        names = dict(_functions(listing.tree, ""))
        for site in listing.sites():
            if site.function in names:
                yield names[site.function], site, rewrite


def _functions(node: ast.AST, prefix: str) -> Iterator[tuple[ast.AST, str]]:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.FunctionDef):
            yield child, prefix + child.name
            yield from _functions(child, f"{prefix}{child.name}.<locals>.")
        elif isinstance(child, ast.ClassDef):
            yield from _functions(child, f"{prefix}{child.name}.")
        elif isinstance(child, ast.stmt):
            yield from _functions(child, prefix)


def _rewrite(
    file: str, offset: int, source: str, edit: Callable[[str], str | None]
) -> list[Splice] | None:
    with suppress(SyntaxError):
        if (new := edit(source)) and ast.dump(ast.parse(new)) != ast.dump(ast.parse(source)):
            moved = [(offset + a, offset + b, text) for a, b, text in line_splices(source, new)]
            return None if in_place.leaves_a_tell(source, new, spliced(file, moved)) else moved
    return None


def _drafts(site: Site, rewrite: Rewrite) -> Iterator[_Draft]:
    node, old = site.node, site.text().strip("()")

    def draft(kind: str, new: str, edit: Callable[..., str | None], /, **given: object) -> _Draft:
        write = partial(rewrite, partial(edit, site=site, **given))
        return _Draft(kind, (old, new), write)

    if isinstance(node, ast.expr):
        for rule in expression_edits.RULES if node.lineno == node.end_lineno else ():
            for kind, new in rule(site):
                if kind not in _UNLIKELY:
                    yield draft(kind, new, in_place.with_expression, new=new)
        return
    if removal := statement_edits.removal(site):
        yield draft(removal, "", in_place.without_statement)
    later = [each for each in site.following[:3] if isinstance(each, (*_SIMPLE, ast.If, ast.For))]
    if removal and isinstance(node, _SIMPLE) and later and later == site.following[: len(later)]:
        yield draft("move_step", str(node.lineno), in_place.with_statement_later, past=later[-1])
