"""What the rules found so far leave unexplained, by counter and row."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import chain, islice

from bugyard_logs.bank.ingest.names import Figures, Names, Record
from bugyard_logs.bank.ingest.rule import Rule, Step, in_order
from bugyard_logs.bank.ingest.scopes import Index, Scope

Changes = dict[str, dict[int, int]]
"""By column and row."""
_Counted = dict[int, list[Record]]
"""What the rules make of each event, by its position: one record, none or several."""
_ONE, _FAILED = "one", "failed"
_PROBED_ROWS = 6


class Residuals:
    """`left[column][row]` is the trusted figure less ours. A column is a key of the records."""

    def __init__(self, records: list[Record], trusted: Figures, names: Names) -> None:
        self.names, self.rules = names, list[Rule]()
        rows = {key: at for at, key in enumerate(trusted)}
        columns = (_ONE, _FAILED, names.amount, names.duration)
        self._records: list[Record] = []
        for at, record in enumerate(records):
            record["day"], record[_ONE] = str(record["time"].date()), 1
            row = rows.setdefault((record["day"], record[names.account]), len(rows))
            kept = {key: record[key] for key in (*columns, "time", names.account)}
            self._records.append(kept | {"at": at, "row": row})
        self.row_of: list[int] = [record["row"] for record in self._records]
        self.index = Index(records)
        self.members, self._by_row = cache(self.index.members), cache(self._members_by_row)
        self.step = cache(self._step)
        self.days = sorted(self.index.values("day"))
        self.left = {
            column: [trusted.get(key, {}).get(counter, 0) for key in rows]
            for column, counter in zip(columns, names.counters, strict=False)
        }
        self._counted: _Counted = {at: [] for at in range(len(records))}
        self._settle({at: [record] for at, record in enumerate(self._records)})

    @property
    def wrong_rows(self) -> list[int]:
        return [
            row for row, cells in enumerate(zip(*self.left.values(), strict=True)) if any(cells)
        ]

    def add(self, rule: Rule) -> None:
        self.rules.append(rule)
        self._settle(self.count(self._reach(self.members(rule.scope)), self.rules))

    def remove(self, rule: Rule) -> None:
        self.rules.remove(rule)
        self._settle(self.count(self._reach(self.members(rule.scope)), self.rules))

    def changes(self, rule: Rule) -> Changes:
        """What one more rule would add to our figures."""
        return self._changes(self.count(self._reach(self.members(rule.scope)), [*self.rules, rule]))

    def would_explain(self, rule: Rule, wrong_rows: list[int]) -> bool:
        """Whether one more rule makes every cell exact. Most fail on one of a few rows."""
        by_row = self._by_row(rule.scope)
        right_rows = islice(by_row.keys() - wrong_rows, _PROBED_ROWS)
        for row in chain(wrong_rows[:1], wrong_rows[-1:], right_rows):
            own = self._reach(by_row.get(row, ()))
            changes = self._changes(self.count(own, [*self.rules, rule]))
            if any(changes[key].get(row, 0) != left[row] for key, left in self.left.items()):
                return False
        left = {key: {at: it[at] for at in wrong_rows if it[at]} for key, it in self.left.items()}
        return self.changes(rule) == left

    def count(self, positions: set[int], rules: Iterable[Rule]) -> _Counted:
        """Some events, after some rules."""
        counted = {at: [self._records[at].copy()] for at in positions}
        for rule in in_order(rules):
            if own := positions & self.members(rule.scope):
                given = [record for at in own for record in counted[at]]
                counted.update({at: [] for at in own})
                for record in self.step(rule)(given):
                    counted[record["at"]].append(record)
        return counted

    def _step(self, rule: Rule) -> Step:
        """For records that are known to be in its scope, so all scopes share one function."""
        return rule._replace(scope=Scope()).step(self.names)

    def _members_by_row(self, scope: Scope) -> dict[int, list[int]]:
        by_row = defaultdict(list)
        for at in self.members(scope):
            by_row[self.row_of[at]].append(at)
        return by_row

    def _reach(self, positions: Iterable[int]) -> set[int]:
        """These events, and all that daily rules tie to them."""
        reached, fresh = set[int](), set(positions)
        dailies = [rule.scope for rule in self.rules if rule.kind.is_daily]
        while fresh:
            reached |= fresh
            fresh = {
                tied
                for scope in dailies
                for at in fresh & self.members(scope)
                for tied in self._by_row(scope)[self.row_of[at]]
            } - reached
        return reached

    def _changes(self, counted: _Counted) -> Changes:
        before = self._counted
        moved = [at for at, records in counted.items() if records != before[at]]
        changes = {}
        for column in self.left:
            by_row: dict[int, int] = defaultdict(int)
            for at in moved:
                for record in counted[at]:
                    by_row[record["row"]] += record[column]
                for record in before[at]:
                    by_row[record["row"]] -= record[column]
            changes[column] = {row: by for row, by in by_row.items() if by}
        return changes

    def _settle(self, counted: _Counted) -> None:
        for column, by_row in self._changes(counted).items():
            for row, by in by_row.items():
                self.left[column][row] -= by
        self._counted.update(counted)
