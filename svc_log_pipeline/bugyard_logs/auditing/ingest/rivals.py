"""The rules that could be taken for a given one."""

from collections.abc import Iterator

from bugyard_logs.auditing.ingest.residuals import Residuals
from bugyard_logs.bank.ingest.kind import Kind, all_kinds
from bugyard_logs.bank.ingest.rule import Rule
from bugyard_logs.bank.ingest.scopes import Scope

MOST_CONDITIONS = 3


def scoped_kinds() -> list[Kind]:
    """Those that leave each event in its row."""
    return [kind for kind in all_kinds().values() if kind.is_scoped and not kind.moves_events]


def variants(kind: Kind, scope: Scope) -> Iterator[Rule]:
    return (Rule(kind, scope, role, n) for role, numbers in kind.numbers.items() for n in numbers)


def all_variants(scope: Scope) -> Iterator[Rule]:
    return (rule for kind in scoped_kinds() for rule in variants(kind, scope))


def near_scopes(residuals: Residuals, scope: Scope) -> list[Scope]:
    """With one condition dropped, added, or put in another's place."""
    wider = [*(scope.without(key) for key, _ in scope.equals), scope._replace(days=None)]
    narrower = (it for start in (scope, *wider) for it in _narrowed(residuals, start))
    near = dict.fromkeys([*wider, *narrower])
    return [it for it in near if it.equals and it.size <= MOST_CONDITIONS and it != scope]


def _narrowed(residuals: Residuals, scope: Scope) -> Iterator[Scope]:
    """With one more value tested, or with one end of its days moved."""
    days, tested = residuals.days, dict(scope.equals)
    if scope.size < MOST_CONDITIONS:
        for key in (key for key in residuals.names.dimensions if key not in tested):
            yield from (scope.having(key, value) for value in residuals.index.values(key))
    first, last = scope.days or (days[0], days[-1])
    yield from (scope._replace(days=(day, last)) for day in days if day < last)
    yield from (scope._replace(days=(first, day)) for day in days if day > first)
