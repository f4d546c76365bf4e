"""Whether the visible logs and counters pin a fault down.

Only the events that no other fault touches are evidence. If those that a fault changes have
nothing in common beyond its scope, and each smallest wider scope would change some row, then no
other conjunction fits the counters. So any event of the same fleet and days is settled.
"""

from collections.abc import Iterator, Sequence
from functools import cache

from bugyard_logs.authoring.fleet import Fleet
from bugyard_logs.authoring.logs import Logs
from bugyard_logs.bank.ingest.kind import all_kinds
from bugyard_logs.bank.ingest.loading import Package, differing
from bugyard_logs.bank.ingest.names import Record, Row
from bugyard_logs.bank.ingest.rule import Files, Rule
from bugyard_logs.bank.ingest.scopes import Index

SHOWN_ROWS, _REFUTING_ROWS = 10, 2
_SAMPLE, _BYSTANDERS = 160, 60


class Evidence:
    """The visible events, and a package that has the `known` rules and none of the faults'."""

    def __init__(self, fleet: Fleet, index: Index, files: Files, known: Sequence[Rule]) -> None:
        self._fleet, self._index, self._files, self._known = fleet, index, files, known
        self._package = Package(files)
        self.members = cache(index.members)

    def is_fair(self, fault: Rule, others: Sequence[Rule], *, is_written: bool) -> bool:
        """A fault that the README tells of, or that the logs themselves show, need only show."""
        touched = set[int]().union(*(self.members(other.scope) for other in others))
        own = sorted(self.members(fault.scope) - touched)[:_SAMPLE]
        if len(own) < SHOWN_ROWS:
            return False
        if not fault.kind.is_scoped:
            return len(self._rows_of_drift(fault, own, touched)) >= SHOWN_ROWS
        records = self._records(own, fault)
        rows = self._rows(records, fault, None)
        if len(rows) < SHOWN_ROWS or is_written:
            return len(rows) >= SHOWN_ROWS
        return (
            self._fills_its_scope(fault, records, rows)
            and (not fault.kind.is_threshold or self.gap(fault, others) is not None)
            and all(len(self._rows(records, fault, it)) >= _REFUTING_ROWS for it in _rivals(fault))
            and self._is_no_wider(fault, own, touched)
        )

    def gap(self, fault: Rule, others: Sequence[Rule]) -> range | None:
        """The values that the evidence puts on neither side of a threshold. None if unbounded."""
        names = self._fleet.names
        own = self.members(fault.scope).difference(*(self.members(it.scope) for it in others))
        records = self._records(sorted(own), fault)
        apart = [record | {names.account: str(at)} for at, record in enumerate(records)]
        telling = self._rows(apart, fault._replace(n=-1), None)
        values = [records[int(at)][fault.field(names)] for _, at in telling]
        below, above = [v for v in values if v <= fault.n], [v for v in values if v > fault.n]
        return range(max(below) + 1, min(above)) if below and above else None

    def _logs(self, positions: Sequence[int], fault: Rule) -> Logs:
        events = [self._index.events[at] for at in positions]
        return Logs(self._fleet, events, [fault, *self._known])

    def _records(self, positions: Sequence[int], fault: Rule) -> list[Record]:
        return self._package.normalised(self._logs(positions, fault).records)

    def _rows(self, records: Sequence[Record], fault: Rule, rival: Rule | None) -> set[Row]:
        """Where the counters differ between a fault's fix and a rival, or no fix."""
        add_up, names = self._package.add_up, self._fleet.names
        rival_steps = [rival.step(names)] if rival else []
        return differing(add_up(records, [fault.step(names)]), add_up(records, rival_steps))

    def _rows_of_drift(self, fault: Rule, own: list[int], touched: set[int]) -> set[Row]:
        names, inside = self._fleet.names, self.members(fault.scope)
        nearby = (at for at in range(own[-1]) if at not in touched and at not in inside)
        logs = self._logs([*own, *list(nearby)[:_BYSTANDERS]], fault)
        files = fault.with_step(self._files, names) if fault.kind.is_misplaced else self._files
        right = Package(fault.taught(files, names))
        return differing(Package(files).ingest(logs.files()), right.figures(logs.records))

    def _fills_its_scope(self, fault: Rule, records: Sequence[Record], rows: set[Row]) -> bool:
        names, days = self._fleet.names, self._fleet.days
        changed = [it for it in records if (it["day"], it[names.account]) in rows]
        free = [key for key in names.dimensions if key not in dict(fault.scope.equals)]
        ends = fault.scope.days or (days[0], days[-1])
        return {record["day"] for record in changed}.issuperset(ends) and all(
            len({record[key] for record in changed}) > 1 for key in free
        )

    def _is_no_wider(self, fault: Rule, own: list[int], touched: set[int]) -> bool:
        for scope in fault.scope.widenings(self._fleet.days):
            more = sorted(self.members(scope) - self.members(fault.scope) - touched)[:_BYSTANDERS]
            records = self._records(more + own * fault.kind.is_daily, fault)
            if len(self._rows(records, fault, fault._replace(scope=scope))) < _REFUTING_ROWS:
                return False
        return True


def _rivals(fault: Rule) -> Iterator[Rule]:
    """Other rules for the same events."""
    yield from (fault._replace(kind=all_kinds()[name]) for name in fault.kind.lookalikes)
    if fault.n and not fault.kind.is_threshold:
        yield from (fault._replace(n=fault.n + step) for step in (-1, 1))
