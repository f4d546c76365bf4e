"""Month-end revaluation and closing."""

from dataclasses import dataclass
from datetime import date

from .accounts import EXCHANGE, RETAINED, Chart
from .balances import BalanceService
from .errors import PeriodError
from .journal import Entry, Journal, Kind, Posting
from .money import Money
from .periods import Calendar, Period
from .schedules import ScheduleService


@dataclass(frozen=True)
class Closure:
    """What closing a month did."""

    period: Period
    exchange_gain: Money
    profit: Money
    entries: tuple[Entry, ...]


class ClosingService:
    """Closes months in order, and reopens them in reverse."""

    def __init__(
        self,
        base: str,
        chart: Chart,
        calendar: Calendar,
        journal: Journal,
        balances: BalanceService,
        schedules: ScheduleService,
    ) -> None:
        self._base = base
        self._chart = chart
        self._calendar = calendar
        self._journal = journal
        self._balances = balances
        self._schedules = schedules
        self._closures: list[Closure] = []

    def history(self) -> list[Closure]:
        """The closures in force, oldest first."""
        return list(self._closures)

    def close(self) -> Closure:
        """Close the earliest open month."""
        period = self._calendar.current
        if self._schedules.due(period.end):
            raise PeriodError(f"{period} has instalments due")
        entries: list[Entry] = []
        adjustments = self._adjustments(period.end)
        gain = self._settle(period, Kind.REVALUATION, adjustments, EXCHANGE, entries)
        sweeps = self._sweeps(period.end)
        profit = self._settle(period, Kind.CLOSING, sweeps, RETAINED, entries)
        closure = Closure(period, gain, profit, tuple(entries))
        self._closures.append(closure)
        self._calendar.advance()
        return closure

    def close_through(self, period: Period) -> list[Closure]:
        """Run schedules and close, month by month."""
        closures = []
        while self._calendar.current <= period:
            self._schedules.run(self._calendar.current.end)
            closures.append(self.close())
        return closures

    def reopen(self) -> list[Entry]:
        """Undo the latest closure."""
        self._calendar.retreat()
        closure = self._closures.pop()
        return [
            self._journal.append_reversal(entry, entry.on) for entry in reversed(closure.entries)
        ]

    def _adjustments(self, on: date) -> list[Posting]:
        postings = []
        for account in self._chart.leaves("Assets", "Liabilities"):
            drift = self._balances.market(account.path, on) - self._balances.book(account.path, on)
            if drift:
                nothing = Money.of(0, account.currency)
                postings.append(Posting(account.path, nothing, drift * account.type.sign))
        return postings

    def _sweeps(self, on: date) -> list[Posting]:
        postings = []
        for account in self._chart.leaves("Income", "Expenses"):
            held = self._balances.book(account.path, on) * account.type.sign
            if held:
                postings.append(Posting(account.path, -held, -held))
        return postings

    def _settle(
        self, period: Period, kind: Kind, postings: list[Posting], target: str, made: list[Entry]
    ) -> Money:
        """Record postings, crediting their net value to the target."""
        net = Money.total((posting.value for posting in postings), self._base)
        if net:
            postings = [*postings, Posting(target, -net, -net)]
        if postings:
            memo = f"{kind.value.capitalize()} {period}"
            made.append(self._journal.append(period.end, memo, postings, kind))
        return net
