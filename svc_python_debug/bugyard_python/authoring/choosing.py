"""Choosing the cases that score a problem, and those that it shows."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice

from bugyard_python.authoring.variants import Pool, Variant
from bugyard_python.runtime.values import raised, show

MIN_HIDDEN, MAX_HIDDEN = 32, 64
MAX_LUCKY_SHARE = 0.6
"""The most that a constant may pass, alone or as the broken program's fallback on errors."""
_SHOWN_EXPOSING, _SHOWN_OTHERS, _SHOWN_SEARCHED = 3, 8, 40
_ORDINARY_CORE, _KILLERS_SOUGHT = 5, 5


def choose_core(pool: Pool, variants: Sequence[Variant]) -> list[int]:
    """A few hidden cases that between them fail every variant that any hidden case fails."""
    by_size = sorted(pool.hidden, key=pool.size)
    by_error = {raised(pool.cases[draw].expected): draw for draw in reversed(pool.hidden)}
    large = by_size[len(by_size) // 2 :: max(1, len(by_size) // 2 // (_ORDINARY_CORE - 1))]
    core = list(dict.fromkeys([*reversed(large), *by_size[:2], *by_error.values()]))
    survivors = [variant for variant in variants if not any(map(variant.fails, core))]
    killers = [set(islice(variant.failures(pool.hidden), _KILLERS_SOUGHT)) for variant in survivors]
    while killers := [draws for draws in killers if draws and draws.isdisjoint(core)]:
        kills = Counter(draw for draws in killers for draw in sorted(draws))
        core.append(kills.most_common(1)[0][0])
    return sorted(core)


class Tally:
    """How the broken program, and answers that repair nothing, do on a growing list of cases."""

    def __init__(self, variant: Variant, draws: Sequence[int]) -> None:
        self._trial = variant
        self.draws: list[int] = []
        self.passed = 0
        self._answers: Counter[str] = Counter()
        self._answers_at_crashes: Counter[str] = Counter()
        for draw in draws:
            self.add(draw)

    def add(self, draw: int) -> None:
        answer = self._trial.pool.answer(draw)
        self.draws.append(draw)
        self._answers[answer] += 1
        if not self._trial.fails(draw):
            self.passed += 1
        elif raised(self._trial.outcomes[draw]):
            self._answers_at_crashes[answer] += 1

    @property
    def passed_cleanly(self) -> int:
        """As the grader counts, which also checks that the arguments are left alone."""
        return self.passed - len(self._trial.spoiled.intersection(self.draws))

    @property
    def is_fair(self) -> bool:
        total = len(self.draws)
        with_fallback = self.passed + max(self._answers_at_crashes.values(), default=0)
        luckiest = max(with_fallback, *self._answers.values())
        return total >= max(MIN_HIDDEN, 2 * self.passed) and luckiest <= MAX_LUCKY_SHARE * total


def choose_hidden(variant: Variant, core: Sequence[int], start: int) -> list[int] | None:
    """The core and enough cases that expose the bug, from `start` on. None if there are too few."""
    hidden = variant.pool.hidden
    start %= len(hidden)
    tally = Tally(variant, core)
    others = (draw for draw in hidden[start:] + hidden[:start] if draw not in core)
    for draw in others:
        if tally.is_fair or len(tally.draws) >= MAX_HIDDEN or variant.ran_away:
            break
        if variant.fails(draw) or 2 * (tally.passed + 1) <= MIN_HIDDEN - 4:
            tally.add(draw)
    return sorted(tally.draws) if tally.is_fair and not variant.ran_away else None


def choose_shown(variant: Variant, parts: Sequence[Variant]) -> list[int]:
    """Short visible cases that expose the bug, then some for each of its parts, then others."""
    pool = variant.pool
    shown: list[int] = []
    for each in [variant, *parts]:
        exposing = [*each.failures(pool.visible[:_SHOWN_SEARCHED])]
        exposing = exposing or [*islice(each.failures(pool.visible), _SHOWN_EXPOSING)]
        if not exposing:
            return []
        shown += sorted(exposing, key=pool.size)[: _SHOWN_EXPOSING if each is variant else 1]
    return list(dict.fromkeys(shown + pool.visible[:_SHOWN_OTHERS]))


def masks(first: Variant, second: Variant, both: Variant, draws: Sequence[int]) -> bool:
    """Whether, wherever `second` alone goes wrong, `first` mostly hides that it is there."""
    exposing = list(second.failures(draws))
    hidden = 0
    for draw in exposing:
        first.fails(draw)
        hidden += not both.fails(draw) or show(both.outcomes[draw]) == show(first.outcomes[draw])
    return bool(exposing) and 2 * hidden >= len(exposing)
