"""Reports drawn from the balances."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, timedelta

from .accounts import Chart
from .balances import BalanceService
from .errors import PeriodError
from .journal import Journal
from .money import Money


@dataclass(frozen=True)
class Section:
    """A root's total and the non-zero accounts below it."""

    total: Money
    rows: tuple[tuple[str, Money], ...]


@dataclass(frozen=True)
class IncomeStatement:
    """Earnings between two days."""

    income: Section
    expenses: Section

    @property
    def profit(self) -> Money:
        return self.income.total - self.expenses.total


@dataclass(frozen=True)
class BalanceSheet:
    """The position at the end of a day."""

    assets: Section
    liabilities: Section
    equity: Section
    unclosed: Money


@dataclass(frozen=True)
class TrialBalance:
    """Every non-zero leaf, on the side where it stands."""

    debits: tuple[tuple[str, Money], ...]
    credits: tuple[tuple[str, Money], ...]
    total: Money


@dataclass(frozen=True)
class StatementLine:
    """A movement and the balance after it."""

    number: int
    on: date
    memo: str
    change: Money
    balance: Money


@dataclass(frozen=True)
class AccountStatement:
    """A leaf's movements in its own currency."""

    opening: Money
    lines: tuple[StatementLine, ...]
    closing: Money


def _require_range(start: date, end: date) -> None:
    if end < start:
        raise PeriodError("the range ends before it starts")


class StatementService:
    """Builds reports; never changes the books."""

    def __init__(self, base: str, chart: Chart, journal: Journal, balances: BalanceService) -> None:
        self._base = base
        self._chart = chart
        self._journal = journal
        self._balances = balances

    def trial_balance(self, on: date) -> TrialBalance:
        debits, credits = [], []
        for account in self._chart.leaves():
            value = self._balances.book(account.path, on) * account.type.sign
            if value.amount > 0:
                debits.append((account.path, value))
            elif value:
                credits.append((account.path, -value))
        total = Money.total((value for _, value in debits), self._base)
        return TrialBalance(tuple(debits), tuple(credits), total)

    def income_statement(self, start: date, end: date, depth: int | None = None) -> IncomeStatement:
        _require_range(start, end)

        def measure(path: str) -> Money:
            return self._balances.activity(path, start, end)

        return IncomeStatement(
            self._section("Income", measure, depth), self._section("Expenses", measure, depth)
        )

    def balance_sheet(self, on: date, depth: int | None = None) -> BalanceSheet:
        def measure(path: str) -> Money:
            return self._balances.book(path, on)

        return BalanceSheet(
            self._section("Assets", measure, depth),
            self._section("Liabilities", measure, depth),
            self._section("Equity", measure, depth),
            measure("Income") - measure("Expenses"),
        )

    def account_statement(self, path: str, start: date, end: date) -> AccountStatement:
        _require_range(start, end)
        sign = self._chart.get(path).type.sign
        opening = running = self._balances.native(path, start - timedelta(days=1))
        lines = []
        for movement in self._journal.movements(path, start, end):
            entry, change = movement.entry, movement.posting.amount * sign
            if change:
                running += change
                lines.append(StatementLine(entry.number, entry.on, entry.memo, change, running))
        return AccountStatement(opening, tuple(lines), running)

    def _section(self, root: str, measure: Callable[[str], Money], depth: int | None) -> Section:
        rows = [
            (account.path, amount)
            for account in self._chart.walk(root)[1:]
            if (depth is None or account.depth <= depth) and (amount := measure(account.path))
        ]
        return Section(measure(root), tuple(rows))
