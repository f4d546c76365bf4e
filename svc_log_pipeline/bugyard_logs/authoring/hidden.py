"""The hidden logs: other accounts' traffic on the same fleet, on the same days."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bugyard_logs.authoring.levels import Range
from bugyard_logs.authoring.plan import Plan
from bugyard_logs.authoring.traffic import HIDDEN_ACCOUNTS, draw_events, lean
from bugyard_logs.bank.ingest.loading import Package, differing
from bugyard_logs.bank.ingest.names import Figures, Record
from bugyard_logs.bank.ingest.rule import Files, Rule
from bugyard_logs.bank.ingest.scopes import Index
from bugyard_shared.seeding import rng_for

_EVENTS, _MORE_FOR_A_FAULT, _ROW, _SHOWN_ROWS, _TRIES = 200, 30, (3, 6), 4, 12
Mix = tuple[int, ...]
"""The positions of the faults whose scopes an event is in."""


class Check(NamedTuple):
    logs: Files
    figures: Figures


class Hidden:
    def __init__(self, plan: Plan) -> None:
        self._plan, self._rng = plan, rng_for(plan.address.problem_id, "hidden")
        self._broken, self._reference = Package(plan.broken), Package(plan.reference)
        self._gaps = {
            at: plan.evidence.gap(fault, plan.others(fault)) or range(0)
            for at, fault in enumerate(plan.faults)
            if fault.kind.is_threshold and fault not in plan.written
        }

    def checks(self) -> list[Check]:
        """One that sets off no fault, one for each fault alone, and one with all of them."""
        plan = self._plan
        count = _EVENTS + _MORE_FOR_A_FAULT * len(plan.faults)
        seen = set(self._mixes(plan.events))
        return [
            self._check(count, _ROW, plan.faults, [()]),
            *(self._alone(at, fault) for at, fault in enumerate(plan.faults)),
            self._check(count, max(plan.level.row, _ROW), plan.faults, seen),
        ]

    def _alone(self, at: int, fault: Rule) -> Check:
        for size in range(1, _TRIES):
            check = self._check(_EVENTS * size, _ROW, [fault], [(), (at,)])
            if len(differing(self._broken.ingest(check.logs), check.figures)) >= _SHOWN_ROWS:
                return check
        raise AssertionError(f"No hidden log shows a fault of {self._plan.address.problem_id}.")

    def _check(self, count: int, row: Range, near: Sequence[Rule], mixes: Iterable[Mix]) -> Check:
        """Events in and around some faults' scopes, but only with the given mixes of faults."""
        events = draw_events(self._plan.fleet, self._rng, count, row, HIDDEN_ACCOUNTS)
        lean(events, [fault.scope for fault in near], self._rng)
        allowed, pairs = set(mixes), zip(events, self._mixes(events), strict=True)
        kept = [event for event, mix in pairs if mix in allowed and self._is_settled(event, mix)]
        logs = self._plan.logs(kept)
        return Check(logs.files(), self._reference.figures(logs.records))

    def _mixes(self, events: Sequence[Record]) -> list[Mix]:
        index, mixes = Index(events), [Mix()] * len(events)
        for at, fault in enumerate(self._plan.faults):
            for member in index.members(fault.scope):
                mixes[member] += (at,)
        return mixes

    def _is_settled(self, event: Record, mix: Mix) -> bool:
        """Another fault could move a value into a threshold's gap, so they never meet."""
        faults, names = self._plan.faults, self._plan.fleet.names
        return all(
            len(mix) == 1 and event[faults[at].field(names)] not in self._gaps[at]
            for at in mix
            if at in self._gaps
        )
