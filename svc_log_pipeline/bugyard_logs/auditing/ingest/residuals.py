"""What the rules found so far leave unexplained, by counter and row."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache

from bugyard_logs.bank.ingest.names import Figures, Names, Record
from bugyard_logs.bank.ingest.rule import Rule, in_order
from bugyard_logs.bank.ingest.scopes import Index

Changes = dict[str, dict[int, int]]
"""By column and row."""
_ONE, _FAILED = "one", "failed"


class Residuals:
    """`left[column][row]` is the trusted figure less ours. A column is a key of the records."""

    def __init__(self, records: list[Record], trusted: Figures, names: Names) -> None:
        self.names, self.records, self.rules = names, records, list[Rule]()
        rows = {key: at for at, key in enumerate(trusted)}
        for record in records:
            record["day"], record[_ONE] = str(record["time"].date()), 1
            record["row"] = rows.setdefault((record["day"], record[names.account]), len(rows))
        records.sort(key=lambda record: record["row"])
        self.index = Index(records)
        self.members = cache(self.index.members)
        self.days = sorted(self.index.values("day"))
        # Sums of large values seldom agree by chance, so they count for more.
        self.worth = {_ONE: 1, _FAILED: 1, names.amount: 2, names.duration: 2}
        self.left = {
            column: [trusted.get(key, {}).get(counter, 0) for key in rows]
            for column, counter in zip(self.worth, names.counters, strict=False)
        }
        self._shift(self._totals(records, []), -1)

    @property
    def is_explained(self) -> bool:
        return not any(map(any, self.left.values()))

    def gain(self, rule: Rule) -> int:
        """The worth of the cells that one more rule makes exact, less those that it spoils."""
        return sum(
            self.worth[column] * ((self.left[column][row] == by) - (self.left[column][row] == 0))
            for column, changes in self._changes(rule).items()
            for row, by in changes.items()
        )

    def would_explain(self, rule: Rule) -> bool:
        """Whether one more rule makes every cell exact."""
        left = {key: {at: by for at, by in enumerate(it) if by} for key, it in self.left.items()}
        return self._changes(rule) == left

    def add(self, rule: Rule) -> None:
        self._shift(self._changes(rule), -1)
        self.rules.append(rule)

    def remove(self, rule: Rule) -> None:
        self.rules.remove(rule)
        self._shift(self._changes(rule), 1)

    def _shift(self, changes: Changes, sign: int) -> None:
        for column, by_row in changes.items():
            for row, by in by_row.items():
                self.left[column][row] += sign * by

    def _changes(self, rule: Rule) -> Changes:
        """Only its own records are run again, and those that share a daily rule with them."""
        positions = set(self.members(rule.scope))
        rows = {self.records[at]["row"] for at in positions}
        for daily in (other for other in self.rules if other.kind.is_daily):
            positions.update(
                at for at in self.members(daily.scope) if self.records[at]["row"] in rows
            )
        near = [it for it in self.rules if not positions.isdisjoint(self.members(it.scope))]
        records = [self.records[at] for at in positions]
        before, after = self._totals(records, near), self._totals(records, [*near, rule])
        return {
            column: {row: by for row in rows if (by := after[column][row] - before[column][row])}
            for column in self.worth
        }

    def _totals(self, records: Sequence[Record], rules: Iterable[Rule]) -> Changes:
        stream: Iterable[Record] = map(dict, records)
        for rule in in_order(rules):
            stream = rule.step(self.names)(stream)
        done = list(stream)
        return {column: sums(done, column) for column in self.worth}


def sums(records: Iterable[Record], column: str) -> dict[int, int]:
    totals: dict[int, int] = defaultdict(int)
    for record in records:
        totals[record["row"]] += record[column]
    return totals
