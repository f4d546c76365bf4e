"""Finding the conditions under which an effect goes with the gaps. It is quick, and rough."""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from heapq import nlargest
from itertools import combinations
from operator import itemgetter, mul

from bugyard_sql.auditing.pipelines.fit import Conditions, Fit
from bugyard_sql.authoring.pipelines.kinds import RuleKind
from bugyard_sql.authoring.pipelines.rules import Condition, Effect, Rule

_BEAM, _KEPT, _FEWEST_RECORDS = 14, 3, 3
_Picker = Callable[[Sequence[float]], Sequence[float]]


def joined(conditions: Iterable[Condition]) -> Conditions | None:
    """The conditions in one order, or None if two are about the same thing."""
    ordered = tuple(sorted(conditions, key=itemgetter(0)))
    return ordered if len({condition.fact for condition in ordered}) == len(ordered) else None


def _samples(kind: RuleKind) -> list[Effect]:
    """Effects that between them resemble all of the kind's. One of either sign stands for all."""
    values = sorted(kind.values)
    some = [values[-1]] if values[0] < 0 else [values[len(values) // 5], values[-len(values) // 3]]
    return [Effect(kind, value) for value in dict.fromkeys(some)]


class Screen:
    def __init__(self, fit: Fit, kinds: Sequence[RuleKind], most_conditions: int) -> None:
        self._fit, self._most = fit, most_conditions
        self._samples = [effect for kind in kinds for effect in _samples(kind)]
        sizes = range(1, min(most_conditions, 2) + 1)
        every = (joined(some) for n in sizes for some in combinations(fit.sheet.conditions, n))
        self._short = [conditions for conditions in every if conditions]
        self._cover = lru_cache(maxsize=20_000)(self._find_cover)
        self._sizes: dict[Effect, dict[Conditions, float]] = {e: {} for e in self._samples}

    def _find_cover(self, conditions: Conditions) -> tuple[_Picker, float] | None:
        covered = self._fit.covered(conditions)
        if len(covered) < _FEWEST_RECORDS:
            return None
        return itemgetter(*covered), self._fit.clustering(covered)

    def leads(self, *, tamed: bool) -> list[Rule]:
        """Rules worth a closer look, the likeliest first. `tamed` gaps have no outliers."""
        fit = self._fit
        gaps = [math.copysign(math.sqrt(abs(gap)), gap) if tamed else gap for gap in fit.gaps]
        weights = self._by_record(gaps)
        scored = [lead for effect in self._samples for lead in self._leads(effect, weights)]
        return [rule for _, rule in sorted(scored, key=itemgetter(0), reverse=True)]

    def suspects(self) -> list[Conditions]:
        """Conditions that go with wrong totals, whatever is wrong with them."""
        wrong = self._by_record([float(gap != 0) for gap in self._fit.gaps])

        def score(conditions: Conditions) -> float:
            cover = self._cover(conditions)
            return sum(cover[0](wrong)) / math.sqrt(cover[1] + 1) if cover else 0.0

        return [conditions for _, conditions in self._best(score)]

    def _by_record(self, by_group: Sequence[float]) -> list[float]:
        mean = sum(by_group) / len(by_group)
        return [by_group[group] - mean for group in self._fit.group]

    def _leads(self, effect: Effect, weights: Sequence[float]) -> list[tuple[float, Rule]]:
        changes = list(map(float, self._fit.changes(effect, range(len(weights)))))
        squares, pulls = list(map(mul, changes, changes)), list(map(mul, changes, weights))
        sizes, least_size, is_signed = (
            self._sizes[effect],
            max(squares) + 1,
            min(effect.kind.values) < 0,
        )

        def score(conditions: Conditions) -> float:
            if not (cover := self._cover(conditions)):
                return 0.0
            pick, clustering = cover
            if conditions not in sizes:  # It hardly moves as rules are added.
                mean = sum(own := pick(changes)) / len(own)
                sizes[conditions] = sum(pick(squares)) + mean**2 * (clustering - len(own))
            pull = sum(pick(pulls))
            return pull * (pull if is_signed else abs(pull)) / float(sizes[conditions] + least_size)

        return [(worth, Rule(effect, conditions)) for worth, conditions in self._best(score)]

    def _best(self, score: Callable[[Conditions], float]) -> list[tuple[float, Conditions]]:
        scores = {conditions: score(conditions) for conditions in self._short}
        if self._most > 2:
            best = nlargest(_BEAM, scores, key=scores.__getitem__)
            longer = (joined([*some, c]) for some in best for c in self._fit.sheet.conditions)
            scores |= {conditions: score(conditions) for conditions in longer if conditions}
        return [(scores[some], some) for some in nlargest(_KEPT, scores, key=scores.__getitem__)]
