"""Finding rules one at a time, each by the rows that it makes exact.

A suspect scope is tried with every kind and number. The best is refined, and kept if it gains.
When nothing more is found, the rules are each reconsidered, and more suspects are tried.
"""

import heapq
from collections.abc import Iterator
from operator import itemgetter

from bugyard_logs.auditing.ingest.residuals import Residuals, sums
from bugyard_logs.auditing.ingest.suspects import MOST_CONDITIONS, Suspects
from bugyard_logs.bank.ingest.kind import Kind, all_kinds
from bugyard_logs.bank.ingest.rule import Rule
from bugyard_logs.bank.ingest.scopes import Scope

_DEPTHS = (4, 4, 12, 12, 40, 40, 120)
_SAMPLE, _SHORTLIST, _LEAST_HITS, _LEAST_GAIN = 200, 4, 3, 7


def variants(kind: Kind, scope: Scope) -> Iterator[Rule]:
    return (Rule(kind, scope, role, n) for role, numbers in kind.numbers.items() for n in numbers)


def find_rules(residuals: Residuals) -> list[Rule]:
    suspects = Suspects(residuals)
    for depth in _DEPTHS:
        tried: set[tuple[str, Scope]] = set()
        while sum(_extend(residuals, suspects, it, depth, tried) for it in residuals.left):
            pass
        if residuals.is_explained:
            break
        _reconsider(residuals)
    return residuals.rules


def _extend(
    residuals: Residuals, suspects: Suspects, column: str, depth: int, tried: set[tuple[str, Scope]]
) -> bool:
    """Whether a rule was added."""
    left = residuals.left[column]
    for scope in suspects.likeliest(left, depth) if any(left) else ():
        if (column, scope) not in tried:
            tried.add((column, scope))
            if (rule := _fit(residuals, scope, column)) and _keep_refined(residuals, rule):
                return True
    return False


def _fit(residuals: Residuals, scope: Scope, column: str) -> Rule | None:
    """The best of the few rules for the scope that look best in one column."""
    promising = [it for it in _hits(residuals, scope, column) if it[0] >= _LEAST_HITS]
    best = heapq.nlargest(_SHORTLIST, promising, key=itemgetter(0))
    return max((rule for _, rule in best), key=residuals.gain, default=None)


def _hits(residuals: Residuals, scope: Scope, column: str) -> Iterator[tuple[float, Rule]]:
    """How many rows each rule would make exact, if no other rule touched its events."""
    records = [residuals.records[at] for at in sorted(residuals.members(scope))[:_SAMPLE]]
    before, left, names = sums(records, column), residuals.left[column], residuals.names
    for rule in (rule for kind in scoped_kinds() for rule in variants(kind, scope)):
        if rule.field(names) in ("", column) or rule.kind.is_threshold:
            after = sums(rule.step(names)(map(dict, records)), column)
            changes = [(left[row], by) for row in before if (by := after[row] - before[row])]
            yield sum((was == by) - (was == 0) / 2 for was, by in changes), rule


def scoped_kinds() -> list[Kind]:
    """Those that leave each event in its row."""
    return [kind for kind in all_kinds().values() if kind.is_scoped and not kind.moves_events]


def _keep_refined(residuals: Residuals, rule: Rule) -> bool:
    gain = residuals.gain(rule)
    while gain > 0:
        better = max(
            ((residuals.gain(it), it) for it in near(residuals, rule)), key=lambda it: it[0]
        )
        if (better[0], -better[1].scope.size) <= (gain, -rule.scope.size):
            break
        gain, rule = better
    if gain >= _LEAST_GAIN:
        residuals.add(rule)
    return gain >= _LEAST_GAIN


def near(residuals: Residuals, rule: Rule) -> Iterator[Rule]:
    for kind in (rule.kind, *(all_kinds()[name] for name in rule.kind.lookalikes)):
        yield from (it for it in variants(kind, rule.scope) if it.role == rule.role)
    for scope in _near_scopes(residuals, rule.scope):
        if scope.equals and scope.size <= MOST_CONDITIONS:
            yield rule._replace(scope=scope)


def _near_scopes(residuals: Residuals, scope: Scope) -> Iterator[Scope]:
    days, tested = residuals.days, dict(scope.equals)
    yield from (scope.without(key) for key in tested)
    yield scope._replace(days=None)
    for key in (key for key in residuals.names.dimensions if key not in tested):
        yield from (scope.having(key, value) for value in residuals.index.values(key))
    first, last = scope.days or (days[0], days[-1])
    yield from (scope._replace(days=(day, last)) for day in days if day < last)
    yield from (scope._replace(days=(first, day)) for day in days if day > first)


def _reconsider(residuals: Residuals) -> None:
    """Take each rule that still has a wrong row out, and put back the best one like it."""
    for rule in list(residuals.rules):
        rows = {residuals.records[at]["row"] for at in residuals.members(rule.scope)}
        if any(left[row] for left in residuals.left.values() for row in rows):
            residuals.remove(rule)
            fitted = (_fit(residuals, rule.scope, column) for column in residuals.left)
            _keep_refined(residuals, max([rule, *filter(None, fitted)], key=residuals.gain))
