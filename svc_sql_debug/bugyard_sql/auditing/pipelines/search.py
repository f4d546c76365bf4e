"""Finding unwritten rules from totals: add the likeliest, refit each, and drop what is spare."""

from collections.abc import Iterator, Sequence
from heapq import nlargest
from operator import itemgetter

from bugyard_sql.auditing.pipelines.fit import Conditions, Fit
from bugyard_sql.auditing.pipelines.screening import Screen, joined
from bugyard_sql.authoring.pipelines.kinds import RuleKind
from bugyard_sql.authoring.pipelines.rules import Effect, Rule

_ROUNDS, _LEADS, _ADDED, _RETRIED = 30, 24, 6, 3
_RULE_COST, _CONDITION_COST, _STRIDE = 7.0, 3.0, 4
_PATIENCE = 2
_Scored = tuple[float, Rule]
_by_score = itemgetter(0)


def _without_one(conditions: Conditions) -> list[Conditions]:
    return [tuple(c for c in conditions if c != dropped) for dropped in conditions]


class Search:
    def __init__(self, fit: Fit, kinds: Sequence[RuleKind], most_conditions: int) -> None:
        self._fit, self._kinds, self._most = fit, kinds, most_conditions
        self._screen = Screen(fit, kinds, most_conditions)
        self._written = len(fit.rules)
        self._steady: set[Rule] = set()
        """Rules that polishing left alone. They are polished again only when progress stalls."""

    def run(self) -> None:
        """Add rules to the fit until it has no gaps, or the rounds are spent."""
        fit, stuck = self._fit, 0
        for turn in range(_ROUNDS):
            if not any(fit.gaps):
                break
            before = fit.gaps.count(0)
            self._extend(tamed=turn % 2 == 1)
            self._refit()
            stuck = stuck + 1 if fit.gaps.count(0) <= before else 0
            if stuck:
                self._steady.clear()
            if stuck > _PATIENCE:
                self._shake(stuck - _PATIENCE)
        self._refit()

    def _extend(self, *, tamed: bool) -> None:
        leads = self._screen.leads(tamed=tamed)[:_LEADS]
        starts = [self._best_effect(lead.conditions, [lead.effect.kind]) for lead in leads]
        starts += [self._best_effect(some, self._kinds) for some in self._screen.suspects()]
        added = 0
        for _, start in sorted(starts, key=_by_score, reverse=True):
            score, rule = self._best_effect(start.conditions, [start.effect.kind])
            if score > 0 and added < _ADDED:
                self._fit.add(self._polished(rule)[1])
                added += 1

    def _refit(self) -> None:
        for rule in self._fit.rules[self._written :]:
            self._fit.remove(rule)
            score, better = self._scored(rule) if rule in self._steady else self._polished(rule)
            self._steady |= {rule} & {better}
            if score > 0:
                self._fit.add(better)

    def _shake(self, count: int) -> None:
        """Drop the rules whose groups are most often wrong: they may stand in for others."""
        for rule in sorted(self._fit.rules[self._written :], key=self._share_wrong)[-2 * count :]:
            self._fit.remove(rule)

    def _share_wrong(self, rule: Rule) -> float:
        groups = {self._fit.group[at] for at in self._fit.covered(rule.conditions)}
        return sum(self._fit.gaps[group] != 0 for group in groups) / len(groups)

    def _scored(self, rule: Rule, changes: Sequence[int] | None = None) -> _Scored:
        """What the rule would gain, less its cost. `changes` has its effect on every record."""
        covered = self._fit.covered(rule.conditions)
        own = (
            [changes[at] for at in covered] if changes else self._fit.changes(rule.effect, covered)
        )
        cost = _RULE_COST + _CONDITION_COST * len(rule.conditions)
        return self._fit.gain(covered, own) - cost, rule

    def _polished(self, rule: Rule) -> _Scored:
        """The best rule that small changes to the effect and to the conditions lead to."""
        best = self._scored(rule)
        while True:
            best = max(best, self._best_effect(best[1].conditions, self._kinds), key=_by_score)
            effect, conditions = best[1]
            changes = self._fit.changes(effect, range(len(self._fit.records)))
            nearby = [self._scored(Rule(effect, near), changes) for near in self._near(conditions)]
            # A wrong number is often made up for by a wrong condition, so both must move at once.
            tried = [rule.conditions for _, rule in nlargest(_RETRIED, nearby, key=_by_score)]
            tried += filter(None, _without_one(conditions))
            nearby += [self._best_value(near, effect.kind) for near in tried]
            if (other := max(nearby, key=_by_score))[0] <= best[0]:
                return best
            best = other

    def _near(self, conditions: Conditions) -> Iterator[Conditions]:
        bases = _without_one(conditions)
        for base in [*bases, conditions] if len(conditions) < self._most else bases:
            yield from filter(None, (joined([*base, c]) for c in self._fit.sheet.conditions))

    def _best_effect(self, conditions: Conditions, kinds: Sequence[RuleKind]) -> _Scored:
        used = [rule.effect.kind for rule in self._fit.rules]
        free = [kind for kind in kinds if kind.most > 1 or kind not in used]
        nothing = (0.0, Rule(Effect(kinds[0], kinds[0].values[0]), conditions))
        found = (self._best_value(conditions, kind) for kind in free)
        return max(found, key=_by_score, default=nothing)

    def _best_value(self, conditions: Conditions, kind: RuleKind) -> _Scored:
        def best(values: Sequence[int]) -> _Scored:
            rules = (Rule(Effect(kind, value), conditions) for value in values)
            return max(map(self._scored, rules), key=_by_score)

        values = sorted(kind.values)
        if len(values) <= 2 * _STRIDE:
            return best(values)
        at = values.index(best(values[::_STRIDE])[1].effect.value)
        return best(values[max(at - _STRIDE + 1, 0) : at + _STRIDE])
