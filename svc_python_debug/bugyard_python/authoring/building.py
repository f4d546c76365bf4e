"""Turning a program into verified problems: edit it, run the edits, and keep the fair ones."""

import ast
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice, permutations

from bugyard_python.authoring.choosing import Tally, choose_core, choose_hidden, choose_shown, masks
from bugyard_python.authoring.injection.edits import Edit, all_edits
from bugyard_python.authoring.injection.proposals import varied
from bugyard_python.authoring.variants import Pool, Variant, try_listing
from bugyard_python.bank.large_inputs import describe_large_input
from bugyard_python.bank.listing import normalise, without_names
from bugyard_python.bank.records import METHOD, Entry, Heading, Record
from bugyard_python.bank.sources import Source
from bugyard_python.runtime.quality import find_flaws
from bugyard_python.runtime.values import raised, show
from bugyard_python.tasks import ALGORITHM, LOGIC, OPTIMIZE, Category
from bugyard_shared.contract import Difficulty
from bugyard_shared.sandbox.answers.definitions import statements
from bugyard_shared.seeding import short_digest, stable_hash
from bugyard_shared.splices import Splice, splice_between, spliced
from bugyard_shared.text import clip

OWN_BUG = "own"
# How many problems with one bug, and with two, a program gives to a task at most.
_QUOTAS = {LOGIC: (44, 0), ALGORITHM: (34, 14), OPTIMIZE: (24, 10)}
_PAIRS_TRIED, _PAIRS_PER_BUG = 90, 3
_SYMPTOMS, _SYMPTOM_CHARS = 2, 240
_EASY_LINES = 25
_POINTLESS = re.compile(
    r"(?<![\w.])(\w+) (?:[<>=!]?=|[<>-]|and|or) \1\b(?![.\[(])|[*/%] 1\b|[+-] 0\b"
)


@dataclass(frozen=True)
class Candidate:
    edit: Edit
    variant: Variant


@dataclass(frozen=True)
class Kept:
    entry: Entry
    variant: Variant


def build_record(source: Source, pool: Pool) -> Record:
    """All of a program's problems. It depends on nothing but the program's file."""
    listing, slow = source.listing(), source.slow_listing()
    candidates = _candidates([*own_edits(source), *all_edits(listing)], pool)
    slow_candidates = _candidates(all_edits(slow), pool) if slow else []
    core = choose_core(pool, [candidate.variant for candidate in candidates + slow_candidates])
    task = LOGIC if source.program.kind == "logic" else ALGORITHM
    entries = Builder(task, listing, pool, core).entries(candidates)
    if slow:
        entries += Builder(OPTIMIZE, slow, pool, core).entries(slow_candidates)
    heading = Heading(METHOD, source.digest, listing, slow, describe_large_input(source), core)
    return Record(heading, sorted(entries))


def own_edits(source: Source) -> Iterator[Edit]:
    for bug in source.program.bugs:
        with suppress(ValueError):  # The review of the program reports it.
            yield Edit(OWN_BUG, bug.category, source.with_bug(bug))


def _candidates(edits: Iterable[Edit], pool: Pool) -> list[Candidate]:
    return [
        Candidate(edit, variant) for edit in edits if (variant := try_listing(edit.source, pool))
    ]


def _own_first(candidates: Sequence[Candidate]) -> list[Candidate]:
    own = [candidate for candidate in candidates if candidate.edit.kind == OWN_BUG]
    others = [candidate for candidate in candidates if candidate.edit.kind != OWN_BUG]
    return own + varied(others, lambda candidate: candidate.edit)


class Builder:
    """Makes one task's problems from one listing."""

    def __init__(self, task: str, listing: str, pool: Pool, core: Sequence[int]) -> None:
        self._task, self._listing, self._pool, self._core = task, listing, pool, core
        self._seen: set[str] = set()

    def entries(self, candidates: Sequence[Candidate]) -> list[Entry]:
        most_singles, most_pairs = _QUOTAS[self._task]
        exposed = [each for each in candidates if any(map(each.variant.fails, self._core))]
        singles = list(islice(filter(None, map(self._single, _own_first(exposed))), most_singles))
        return [kept.entry for kept in [*singles, *islice(self._pairs(singles), most_pairs)]]

    def _single(self, candidate: Candidate) -> Kept | None:
        edit, variant = candidate.edit, candidate.variant
        if variant.ran_away or self._is_blatant(edit, variant):
            return None
        patch = splice_between(self._listing, normalise(edit.source))
        return self._keep(
            variant, [patch], [edit.kind], edit.category, self._difficulty(edit, variant)
        )

    def _is_blatant(self, edit: Edit, variant: Variant) -> bool:
        """A linter would find it, or it crashes on everything for no instructive reason."""
        errors = [raised(variant.outcomes[draw]) for draw in variant.failures(self._core)]
        if {"NameError", "UnboundLocalError"}.intersection(errors):
            return edit.kind != OWN_BUG
        may_crash = edit.kind == OWN_BUG or edit.category is Category.TYPE_ERROR
        mistyped = errors.count("TypeError") + errors.count("AttributeError")
        return not may_crash and 2 * mistyped > len(self._core)

    def _difficulty(self, edit: Edit, variant: Variant) -> Difficulty:
        if self._task != LOGIC:
            return "hard" if self._task == OPTIMIZE else "medium"
        is_plain = 2 * sum(map(variant.fails, self._core)) > len(self._core)
        is_short = self._listing.count("\n") <= _EASY_LINES
        return "easy" if edit.kind != OWN_BUG and (is_plain or is_short) else "medium"

    def _pairs(self, singles: Sequence[Kept]) -> Iterator[Kept]:
        """Two bugs on different lines, the first of which masks the second."""
        pairs = [pair for pair in permutations(singles, 2) if self._are_apart(*pair)]
        pairs.sort(key=lambda pair: stable_hash(*(kept.entry.problem_id for kept in pair)))
        used: list[Kept] = []
        fresh = (pair for pair in pairs if max(map(used.count, pair)) < _PAIRS_PER_BUG)
        for first, second in islice(fresh, _PAIRS_TRIED):
            if kept := self._pair(first, second):
                used += [first, second]
                yield kept

    def _are_apart(self, first: Kept, second: Kept) -> bool:
        earlier, later = sorted([*first.entry.patches, *second.entry.patches])
        return "\n" in self._listing[earlier[1] : later[0]]

    def _pair(self, first: Kept, second: Kept) -> Kept | None:
        patches = [*first.entry.patches, *second.entry.patches]
        both = try_listing(code := spliced(self._listing, patches), self._pool)
        if not both or not masks(first.variant, second.variant, both, self._core):
            return None
        if normalise(code) != code:
            return None
        kinds = [*first.entry.kinds, *second.entry.kinds]
        return self._keep(both, patches, kinds, first.entry.category, "hard", [second.variant])

    def _keep(
        self,
        variant: Variant,
        patches: list[Splice],
        kinds: list[str],
        category: str,
        difficulty: Difficulty,
        masked: Sequence[Variant] = (),
    ) -> Kept | None:
        code = spliced(self._listing, patches)
        if not self._is_new_and_tidy(code):
            return None
        hidden = choose_hidden(variant, self._core, start=stable_hash(code))
        shown = choose_shown(variant, masked) if hidden else []
        if not hidden or not shown or variant.ran_away:
            return None
        # A bug may keep state between calls, so what is stored comes from runs like the grader's.
        variant.restart()
        tally = Tally(variant, hidden)
        symptoms = self._symptoms(variant, shown)
        if not tally.is_fair or not symptoms or variant.ran_away:
            return None
        entry = Entry(
            problem_id=f"{self._task}/{short_digest(self._pool.name, code)}",
            difficulty=difficulty,
            category=Category.PERFORMANCE if self._task == OPTIMIZE else category,
            kinds=kinds,
            patches=patches,
            hidden=[draw for draw in hidden if draw not in self._core],
            passed=tally.passed_cleanly,
            shown=shown,
            symptoms=symptoms,
        )
        return Kept(entry, variant)

    def _is_new_and_tidy(self, code: str) -> bool:
        """An unused name, a dead line, `a < a` or `n * 1` would point at the edit."""
        if len(_POINTLESS.findall(code)) > len(_POINTLESS.findall(self._listing)):
            return False
        if (shape := without_names(code)) in self._seen:
            return False
        self._seen.add(shape)
        return not find_flaws(statements(ast.parse(code)), [self._pool.name])

    def _symptoms(self, variant: Variant, shown: Sequence[int]) -> list[str]:
        variant.restart()
        wrong = [*map(variant.fails, shown), False]
        leading = shown[: min(wrong.index(False), _SYMPTOMS)]
        return [clip(show(variant.outcomes[draw]), _SYMPTOM_CHARS) for draw in leading]
