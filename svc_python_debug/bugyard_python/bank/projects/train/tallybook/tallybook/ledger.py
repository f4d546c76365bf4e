"""One set of books with its services wired together."""

from .accounts import Account, Chart
from .balances import BalanceService
from .closing import ClosingService
from .errors import AccountError
from .journal import Journal
from .periods import Calendar, Period
from .posting import PostingService
from .rates import RateTable
from .reconcile import ReconciliationService
from .schedules import ScheduleService
from .statements import StatementService


class Ledger:
    """Books kept in a base currency from a first month on."""

    def __init__(self, base: str, first: Period, max_rate_age: int = 31) -> None:
        self.chart = Chart(base)
        self.calendar = Calendar(first)
        self.rates = RateTable(base, max_rate_age)
        self.journal = Journal()
        self.balances = BalanceService(self.chart, self.journal, self.rates)
        self.postings = PostingService(self.chart, self.calendar, self.rates, self.journal)
        self.schedules = ScheduleService(self.chart, self.calendar, self.postings)
        self.closing = ClosingService(
            base, self.chart, self.calendar, self.journal, self.balances, self.schedules
        )
        self.statements = StatementService(base, self.chart, self.journal, self.balances)
        self.bank = ReconciliationService(self.chart, self.journal)

    def archive(self, path: str) -> Account:
        """Stop postings to an empty leaf."""
        if self.balances.native(path) or self.balances.book(path):
            raise AccountError(f"{path} is not empty")
        return self.chart.mark_archived(path, True)

    def restore(self, path: str) -> Account:
        """Allow postings to an archived leaf again."""
        return self.chart.mark_archived(path, False)
