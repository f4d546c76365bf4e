"""A problem's fairness, from its files as they were written out.

The plan gives only the faults. None of the generator's own checks is used.
"""

from collections.abc import Iterator, Sequence

from bugyard_logs.auditing.ingest.reading import trusted_in
from bugyard_logs.auditing.ingest.residuals import Residuals
from bugyard_logs.auditing.ingest.rivals import all_variants, near_scopes, scoped_kinds
from bugyard_logs.authoring.plan import Plan
from bugyard_logs.bank.ingest.loading import Package, differing
from bugyard_logs.bank.ingest.rule import Rule
from bugyard_logs.runtime.layout import TRUSTED, table_of
from bugyard_logs.workspace.material import Check, Visible
from bugyard_shared.domain import Finding
from bugyard_shared.seeding import rng_for
from bugyard_shared.workspace.problem import MAX_STATEMENT_CHARS

LINES, _SHOWN_ROWS = range(2000, 20_001), 6


class Inspection:
    def __init__(self, plan: Plan, visible: Visible, hidden: Sequence[Check]) -> None:
        self._plan, self._visible, self._hidden = plan, visible, hidden
        self._trusted = trusted_in({TRUSTED: visible.trusted})
        self._in_rows = [it for it in plan.faults if it.kind in scoped_kinds()]
        self._earlier = [it for it in plan.faults if it not in self._in_rows]

    def findings(self, contested: int) -> Iterator[Finding]:
        """The id picks `contested` unwritten rules, which are tried against all like them."""
        plan = self._plan
        unwritten = [rule for rule in self._in_rows if rule not in plan.written]
        rng_for(plan.address.problem_id, "contested").shuffle(unwritten)
        yield from self._of_sizes()
        yield from self._of_hidden_checks(unwritten[contested:])
        for fault in self._earlier:
            alone = Package(self._plan.mended(self._plan.others(fault)))
            rows = differing(alone.ingest(self._visible.logs), self._trusted)
            yield from self._shows(fault, len(rows))
        yield from self._of_rules(unwritten[:contested])

    def _of_sizes(self) -> Iterator[Finding]:
        visible = self._visible
        if (lines := sum(text.count("\n") for text in visible.logs.values())) not in LINES:
            yield Finding(3, f"the logs have {lines:,} lines")
        if len(visible.statement) > MAX_STATEMENT_CHARS:
            yield Finding(3, "the statement is too long")
        accounts = {row[1] for row in visible.table}
        if any(row[1] in accounts for check in self._hidden for row in check.table):
            yield Finding(4, "a hidden account is in the visible logs")

    def _of_hidden_checks(self, spared: Sequence[Rule]) -> Iterator[Finding]:
        """The long log without faults is not run again for the `spared` faults."""
        plan, (faultless, *own, _) = self._plan, self._hidden
        if not self._passes([], [faultless]):
            yield Finding(2, "the log without faults fails at the start")
        for fault, check in zip(plan.faults, own, strict=True):
            if self._passes(plan.others(fault), [check]):
                yield Finding(2, f"its own log does not need the fix of: {self._told(fault)}")
            if not self._passes([fault], [check] if fault in spared else [check, faultless]):
                yield Finding(1, f"mending only this fault earns nothing: {self._told(fault)}")

    def _of_rules(self, contested: Sequence[Rule]) -> Iterator[Finding]:
        package, names = Package(self._plan.mended(self._earlier)), self._plan.fleet.names
        records = package.normalised(package.parsed(self._visible.logs))
        residuals = Residuals(records, self._trusted, names)
        for rule in self._in_rows:
            residuals.add(rule)
        for rule in self._in_rows:
            residuals.remove(rule)
            yield from self._shows(rule, len(residuals.wrong_rows))
            if rule in contested:
                yield from self._of_rivals(rule, residuals)
            residuals.add(rule)

    def _of_rivals(self, rule: Rule, residuals: Residuals) -> Iterator[Finding]:
        moved = (rule._replace(scope=it) for it in near_scopes(residuals, rule.scope))
        nudged = (rule._replace(n=rule.n + step) for step in (-7, -1, 1, 7) if rule.n + step > 0)
        wrong_rows = residuals.wrong_rows
        for rival in dict.fromkeys([*moved, *all_variants(rule.scope), *nudged]):
            fits = rival != rule and residuals.would_explain(rival, wrong_rows)
            if fits and not self._passes([*self._plan.others(rule), rival], self._hidden):
                yield Finding(3, f"this fits the visible logs only: {self._told(rival)}")

    def _shows(self, fault: Rule, rows: int) -> Iterator[Finding]:
        if rows < _SHOWN_ROWS:
            yield Finding(3, f"only {rows} rows show: {self._told(fault)}")

    def _passes(self, mended: Sequence[Rule], checks: Sequence[Check]) -> bool:
        package, counters = Package(self._plan.mended(mended)), self._visible.counters
        return all(table_of(package.ingest(it.logs), counters) == it.table for it in checks)

    def _told(self, rule: Rule) -> str:
        return rule.note(self._plan.fleet.names)
