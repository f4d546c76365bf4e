"""Putting vetted bugs together as problems, and verifying each as a whole."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from bugyard_python.authoring.injection.in_projects import overlap
from bugyard_python.bank.masks import members, union
from bugyard_python.importing.projects.reports import outcome_of
from bugyard_python.importing.projects.trials import Laboratory, Trial
from bugyard_python.importing.projects.vetting import Vetted, with_other_inputs
from bugyard_python.workspace.statement import MOST_REPORTS
from bugyard_shared.extraction import blocks

WRITTEN = "written"
_CONTROLS_EACH = 5
_DRAWS, _EXPLAINED = 4000, 100
Group = tuple[Vetted, ...]


@dataclass(frozen=True)
class Composed:
    level: int
    bugs: Group
    checks: list[int]
    hidden: int
    failing: int
    controls: dict[int, int]
    reported: Group


def groups(level: int, bugs: Sequence[Vetted], rng: Random) -> Iterator[Group]:
    """Groups of bugs that may make a problem of level 3, 4 or 5. The least used come first."""
    uses, seen = dict.fromkeys(bugs, 0), set()
    pairs = [(a, b) for a in bugs for b in bugs if _masks(a, b)] if level == 3 else []
    pools = [[bug for bug in bugs if bug.hidden]] * bool(pairs)
    if level > 3:
        reportable = [bug for bug in bugs if bug.can_be_reported]
        written = [bug for bug in reportable if bug.bug.kind == WRITTEN]
        injected = [bug for bug in reportable if bug not in written]
        pools = [written] if level == 5 else [injected, written, reportable]
    for draw in range(_DRAWS * bool(pools)):
        pool, size = pools[draw % len(pools)], rng.choice((5, 5, 6)) if level == 5 else 3
        # Early draws favour the unused, and later ones reach every combination.
        luck = 1 + draw / 50
        group = list(
            min(pairs, key=lambda p: uses[p[0]] + uses[p[1]] + luck * rng.random(), default=())
        )
        for bug in sorted(pool, key=lambda bug: uses[bug] + luck * rng.random()):
            if len(group) < size and all(_go_together(bug, other) for other in group):
                group.append(bug)
        spanning = sum(len(bug.bug.splices) > 1 for bug in group)
        if len(group) == size and frozenset(group) not in seen and (level < 5 or spanning):
            seen.add(frozenset(group))
            uses.update((bug, uses[bug] + 1) for bug in group)
            yield tuple(group)


def _go_together(one: Vetted, other: Vetted) -> bool:
    mine, theirs = one.bug.splices, other.bug.splices
    return not any(overlap(mine[path], theirs[path]) for path in mine if path in theirs)


def _masks(masker: Vetted, masked: Vetted) -> bool:
    """Whether one may fail first wherever the other would be seen."""
    seen, first = masked.trial.failing & ~(masked.hidden | masker.hidden), masker.trial.failures
    return bool(
        masker.hidden
        and masked.hidden
        and seen
        and not seen & ~masker.trial.failing
        and _go_together(masker, masked)
        and all(
            first[t].checks <= masked.trial.failures[t].checks
            and first[t] != masked.trial.failures[t]
            for t in members(seen)
        )
    )


async def compose(lab: Laboratory, level: int, group: Group) -> Composed | None:
    """None unless the bugs, together, behave as the level says."""
    hidden = union(bug.concealed if level > 3 else bug.hidden for bug in group)
    if level < 4 and not all(bug.trial.failing & ~hidden for bug in group):
        return None
    unseen = hidden & ~union(bug.shown for bug in group if level > 3)
    if not all(checks := [_checks(lab, bug, group, unseen) for bug in group]):
        return None
    together, explained = [bug.bug.splices for bug in group], _EXPLAINED * (level == 4)
    whole = group[0].trial if level < 3 else await lab.trial(together, explain=explained)
    # If two bugs cancelled out in a test, mending one would seem to break it.
    if not whole or union(bug.trial.failing for bug in group) & ~whole.failing:
        return None
    if level == 3 and not _is_masked(group, whole, hidden):
        return None
    reported: Group = ()
    if level > 3:
        hidden |= union(unit.tests for unit in lab.suite.units if unit.tests & whole.failing)
        reported = await _still_true(lab, group, whole)
        if whole.failing & ~hidden or len(reported) < 3:
            return None
    if not await lab.is_sound(lab.suite.reaching(f for bug in group for f in bug.bug.functions)):
        return None
    controls = _controls(group, checks, hidden)
    reported = reported[: min(MOST_REPORTS, len(group) - 2)] if level == 5 else reported
    return Composed(level, group, checks, hidden, whole.failing, controls, reported)


def _checks(lab: Laboratory, bug: Vetted, group: Group, unseen: int) -> int:
    """The hidden tests that it breaks, and if it can be, that no other bug breaks. Or else 0."""
    own = bug.trial.failing & unseen
    others = union(other.trial.failing for other in group if other is not bug)
    known = bug.trial.failing & ~own
    for checks in (own & ~others, own):
        if with_other_inputs(lab, bug.trial, checks & bug.witnesses, known):
            return checks
    return 0


def _is_masked(group: Group, whole: Trial, hidden: int) -> bool:
    masker, masked = group[0].trial, group[1].trial
    seen = members(masked.failing & ~hidden)
    return all(whole.failures[t] == masker.failures.get(t) != masked.failures[t] for t in seen)


async def _still_true(lab: Laboratory, group: Group, whole: Trial) -> Group:
    """The bugs whose reports hold with the other bugs in place."""
    everything, true = [bug.bug.splices for bug in group], []
    for bug in group:
        others = union(other.trial.failing for other in group if other is not bug)
        snippets = [b.text for b in blocks(bug.bug.report or "") if b.language == "python"]
        if bug.shown:
            failure = whole.details.get(bug.shown.bit_length() - 1)
            is_alike = failure and (bug.bug.report or "").endswith(outcome_of(failure))
            holds = bool(is_alike and bug.shown & ~others)
        elif not snippets:
            holds = bool(bug.trial.failing & ~others)
        else:
            outputs = [await lab.output_of(snippets[0], c) for c in ([bug.bug.splices], everything)]
            holds = len({re.sub(r"\.py:\d+", "", output) for output in outputs}) == 1
        true += [bug] * holds
    return tuple(true)


def _controls(group: Group, checks: list[int], hidden: int) -> dict[int, int]:
    """For each bug, the first of its checks that can be altered, and a visible test if any."""
    controls: dict[int, int] = {}
    for bug, own in zip(group, checks, strict=True):
        first = members(own & bug.witnesses)[:_CONTROLS_EACH]
        for test in [*first, *members(bug.witnesses & ~hidden)[:1]]:
            passed = bug.trial.failures[test].checks
            controls[test] = min(passed, controls.get(test, passed))
    return controls
