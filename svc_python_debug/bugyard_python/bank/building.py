"""Turning a program into verified problems: edit it, run the edits, and keep the fair ones."""

import ast
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice, permutations

from bugyard_python.authoring import Category
from bugyard_python.bank.choosing import Tally, choose_core, choose_hidden, choose_shown, masks
from bugyard_python.bank.large_inputs import describe_large_input
from bugyard_python.bank.records import (
    METHOD,
    Entry,
    Heading,
    Patch,
    Record,
    patch_between,
    patched,
)
from bugyard_python.bank.sources import Source
from bugyard_python.bank.trials import Pool, Trial, try_listing
from bugyard_python.definitions import statements
from bugyard_python.injection.edits import Edit, all_edits
from bugyard_python.injection.listing import normalise, without_names
from bugyard_python.injection.proposals import varied
from bugyard_python.quality import find_flaws
from bugyard_python.tasks import ALGORITHM, LOGIC, OPTIMIZE
from bugyard_python.values import raised, show
from bugyard_shared.contract import Difficulty
from bugyard_shared.seeding import short_digest, stable_hash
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
    trial: Trial


@dataclass(frozen=True)
class Kept:
    entry: Entry
    trial: Trial


def build_record(source: Source, pool: Pool) -> Record:
    """All of a program's problems. It depends on nothing but the program's file."""
    listing, slow = source.listing(), source.slow_listing()
    candidates = _candidates([*own_edits(source), *all_edits(listing)], pool)
    slow_candidates = _candidates(all_edits(slow), pool) if slow else []
    core = choose_core(pool, [candidate.trial for candidate in candidates + slow_candidates])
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
    return [Candidate(edit, trial) for edit in edits if (trial := try_listing(edit.source, pool))]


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
        exposed = [each for each in candidates if any(map(each.trial.fails, self._core))]
        singles = list(islice(filter(None, map(self._single, _own_first(exposed))), most_singles))
        return [kept.entry for kept in [*singles, *islice(self._pairs(singles), most_pairs)]]

    def _single(self, candidate: Candidate) -> Kept | None:
        edit, trial = candidate.edit, candidate.trial
        if trial.ran_away or self._is_blatant(edit, trial):
            return None
        patch = patch_between(self._listing, normalise(edit.source))
        return self._keep(trial, [patch], [edit.kind], edit.category, self._difficulty(edit, trial))

    def _is_blatant(self, edit: Edit, trial: Trial) -> bool:
        """A linter would find it, or it crashes on everything for no instructive reason."""
        errors = [raised(trial.outcomes[draw]) for draw in trial.failures(self._core)]
        if {"NameError", "UnboundLocalError"}.intersection(errors):
            return edit.kind != OWN_BUG
        may_crash = edit.kind == OWN_BUG or edit.category is Category.TYPE_ERROR
        mistyped = errors.count("TypeError") + errors.count("AttributeError")
        return not may_crash and 2 * mistyped > len(self._core)

    def _difficulty(self, edit: Edit, trial: Trial) -> Difficulty:
        if self._task != LOGIC:
            return "hard" if self._task == OPTIMIZE else "medium"
        is_plain = 2 * sum(map(trial.fails, self._core)) > len(self._core)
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
        both = try_listing(code := patched(self._listing, patches), self._pool)
        if not both or not masks(first.trial, second.trial, both, self._core):
            return None
        if normalise(code) != code:
            return None
        kinds = [*first.entry.kinds, *second.entry.kinds]
        return self._keep(both, patches, kinds, first.entry.category, "hard", [second.trial])

    def _keep(
        self,
        trial: Trial,
        patches: list[Patch],
        kinds: list[str],
        category: str,
        difficulty: Difficulty,
        masked: Sequence[Trial] = (),
    ) -> Kept | None:
        code = patched(self._listing, patches)
        if not self._is_new_and_tidy(code):
            return None
        hidden = choose_hidden(trial, self._core, start=stable_hash(code))
        shown = choose_shown(trial, masked) if hidden else []
        if not hidden or not shown or trial.ran_away:
            return None
        # A bug may keep state between calls, so what is stored comes from runs like the grader's.
        trial.restart()
        tally = Tally(trial, hidden)
        symptoms = self._symptoms(trial, shown)
        if not tally.is_fair or not symptoms or trial.ran_away:
            return None
        entry = Entry(
            problem_id=f"{self._task}/{short_digest(self._pool.name, code)}",
            difficulty=difficulty,
            category=Category.PERFORMANCE if self._task == OPTIMIZE else category,
            kinds=kinds,
            patches=patches,
            hidden=[draw for draw in hidden if draw not in self._core],
            passed=tally.passed,
            shown=shown,
            symptoms=symptoms,
        )
        return Kept(entry, trial)

    def _is_new_and_tidy(self, code: str) -> bool:
        """An unused name, a dead line, `a < a` or `n * 1` would point at the edit."""
        if len(_POINTLESS.findall(code)) > len(_POINTLESS.findall(self._listing)):
            return False
        if (shape := without_names(code)) in self._seen:
            return False
        self._seen.add(shape)
        return not find_flaws(statements(ast.parse(code)), [self._pool.name])

    def _symptoms(self, trial: Trial, shown: Sequence[int]) -> list[str]:
        trial.restart()
        wrong = [*map(trial.fails, shown), False]
        leading = shown[: min(wrong.index(False), _SYMPTOMS)]
        return [clip(show(trial.outcomes[draw]), _SYMPTOM_CHARS) for draw in leading]
