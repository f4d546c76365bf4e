"""Finding unwritten rules from totals: add the likeliest, refit each, and undo dead ends."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from heapq import nlargest
from itertools import combinations
from operator import itemgetter
from random import Random

from bugyard_sql.auditing.pipelines.fit import Fit
from bugyard_sql.auditing.pipelines.noise import Noise
from bugyard_sql.auditing.pipelines.screening import Screen
from bugyard_sql.authoring.pipelines.kinds import RuleKind
from bugyard_sql.authoring.pipelines.rules import Effect, Rule, effects_of

_ROUNDS, _ADDED_IN_ROUND = 240, 6
_LEADS, _KEPT, _CLIMBED = 16, 120, 12
_NEAR_LEADS, _NEAR_CLIMBED = 2, 3
_RULE_COST, _CONDITION_COST = 2.0, 2.0
_PROGRESS, _TOLERATED, _DROPPED, _LATE = 3.0, 15.0, 0.35, 0.2
_Scored = tuple[float, Rule]
_by_score = itemgetter(0)


def _cost(rule: Rule) -> float:
    """What a rule must gain, since among so many some would fit by chance."""
    numbers = math.log(len(rule.effect.kind.values)) / 2
    return _RULE_COST + numbers + _CONDITION_COST * len(rule.conditions)


class Search:
    def __init__(self, fit: Fit, kinds: Sequence[RuleKind], most_conditions: int) -> None:
        self._fit, self._screen = fit, Screen(fit, kinds, most_conditions)
        self._values = {kind: sorted(kind.values) for kind in kinds}
        self._written, self._rng = len(fit.rules), Random(0)
        self._noise = Noise.of(fit.gaps)
        self._worth: dict[Rule, float] = {}
        self._effects, self._is_thorough = effects_of(kinds), False
        """Near the end the screen is too rough, so a thorough round tries far more in full."""

    @property
    def _found(self) -> list[Rule]:
        return self._fit.rules[self._written :]

    def run(self) -> None:
        """Add rules to the fit until it has no gaps. Failing that, leave the best that was seen."""
        least, best, before = math.inf, self._found, math.inf
        for turn in range(_ROUNDS):
            self._extend(tamed=turn % 2 == 1)
            self._refit()
            self._merge()
            loss = self._loss()
            if not any(self._fit.gaps):
                return
            if loss < least:
                least, best = loss, self._found
            is_stuck = loss > before - _PROGRESS
            is_late = self._fit.gaps.count(0) > _LATE * len(self._fit.gaps)
            self._is_thorough = is_stuck and is_late and not self._is_thorough
            if is_stuck and not self._is_thorough:
                if loss > least + _TOLERATED:
                    self._restore(best)
                self._shake()
                loss = math.inf
            before = loss
        self._restore(best)

    def _restore(self, rules: Iterable[Rule]) -> None:
        for rule in self._found:
            self._fit.remove(rule)
        for rule in rules:
            self._fit.add(rule)

    def _extend(self, *, tamed: bool) -> None:
        """`tamed` gaps have no outliers, so that small rules show beside a few large errors."""
        gaps = self._fit.gaps
        self._noise = Noise.of(gaps)
        if tamed:
            sizes = sorted(abs(gap) for gap in gaps if gap) or [0]
            limit = sizes[len(sizes) * 2 // 3]
            gaps = [max(-limit, min(gap, limit)) for gap in gaps]
        leads = self._screen.leads(gaps, _LEADS)
        if self._is_thorough:
            leads += [Rule(e, some) for some in self._screen.suspects() for e in self._effects]
        for _ in range(_ADDED_IN_ROUND):
            leads = [lead for _, lead in nlargest(_KEPT, self._scored(leads), _by_score)]
            if not self._add_best(leads[:_CLIMBED]):
                break
            self._noise = Noise.of(self._fit.gaps)

    def _add_best(self, starts: Iterable[Rule]) -> bool:
        """Whether any was worth its cost."""
        climbed = map(self._climbed, dict.fromkeys(starts))
        score, rule = max(climbed, key=_by_score, default=(-math.inf, None))
        worth = score + self._noise.cost(self._fit.gaps)
        if rule and worth > 0:
            self._fit.add(rule)
            self._worth[rule] = worth
        return worth > 0

    def _refit(self) -> None:
        """Swap each rule for the best that is near it, or drop it if none is worth its cost."""
        for rule in self._rng.sample(self._found, len(self._found)):
            self._fit.remove(rule)
            self._add_best([rule, *self._starts_near(rule)])
        self._noise = Noise.of(self._fit.gaps)

    def _starts_near(self, rule: Rule) -> list[Rule]:
        leads = self._screen.leads(self._fit.gaps, _NEAR_LEADS, rule.conditions)
        if self._is_thorough:
            alike = self._screen.near(rule.conditions)
            leads += [Rule(effect, rule.conditions) for effect in self._effects]
        else:
            alike = [lead.conditions for lead in leads if lead.effect.kind is rule.effect.kind]
        leads += [Rule(rule.effect, conditions) for conditions in alike]
        return [lead for _, lead in nlargest(_NEAR_CLIMBED, self._scored(leads), _by_score)]

    def _merge(self) -> None:
        """Try other rules, or fewer, in the place of two that cover much the same records."""
        for pair in combinations(self._found, 2):
            one, other = (self._fit.sheet.where(rule.conditions) for rule in pair)
            is_close = 2 * (one & other).bit_count() > min(one.bit_count(), other.bit_count())
            if is_close and Counter(pair) <= Counter(kept := self._found):
                loss = self._loss()
                for rule in pair:
                    self._fit.remove(rule)
                for _ in pair:
                    self._add_best([lead for rule in pair for lead in self._starts_near(rule)])
                if self._loss() >= loss:
                    self._restore(kept)

    def _loss(self) -> float:
        return Noise.of(self._fit.gaps).cost(self._fit.gaps) + sum(map(_cost, self._found))

    def _shake(self) -> None:
        """Drop some rules, mostly weak ones: they may stand in for others."""
        found = sorted(self._found, key=lambda r: self._worth[r] * self._rng.lognormvariate(0, 1))
        for rule in found[: math.ceil(_DROPPED * len(found))]:
            self._fit.remove(rule)

    def _has_room(self, rule: Rule) -> bool:
        kind = rule.effect.kind
        return kind.most > 1 or all(other.effect.kind is not kind for other in self._fit.rules)

    def _score(self, rule: Rule) -> _Scored:
        return -self._noise.cost(self._fit.gaps_with(rule)) - _cost(rule), rule

    def _scored(self, rules: Iterable[Rule]) -> list[_Scored]:
        return [self._score(rule) for rule in dict.fromkeys(rules) if self._has_room(rule)]

    def _climbed(self, rule: Rule) -> _Scored:
        """The rule with the best number that small steps lead to."""
        kind, values = rule.effect.kind, self._values[rule.effect.kind]
        at, scores = values.index(rule.effect.value), dict[int, _Scored]()
        while True:
            for near in range(max(at - 2, 0), min(at + 3, len(values))):
                if near not in scores:
                    scores[near] = self._score(Rule(Effect(kind, values[near]), rule.conditions))
            top = max(scores, key=lambda near: scores[near][0])
            if scores[top][0] <= scores[at][0]:
                return scores[at]
            at = top
