"""A double-entry ledger in several currencies."""

from .accounts import Account, AccountType
from .balances import CacheInfo
from .closing import Closure
from .errors import (
    AccountError,
    EntryError,
    LedgerError,
    MoneyError,
    PeriodError,
    RateError,
    ScheduleError,
    UnbalancedError,
)
from .journal import Entry, Kind, Movement, Posting
from .ledger import Ledger
from .money import Money
from .periods import Period
from .posting import Draft, Line, transfer
from .rates import Quote
from .reconcile import BankLine, Reconciliation
from .schedules import Schedule
from .statements import (
    AccountStatement,
    BalanceSheet,
    IncomeStatement,
    Section,
    StatementLine,
    TrialBalance,
)

__all__ = [
    "Account",
    "AccountError",
    "AccountStatement",
    "AccountType",
    "BalanceSheet",
    "BankLine",
    "CacheInfo",
    "Closure",
    "Draft",
    "Entry",
    "EntryError",
    "IncomeStatement",
    "Kind",
    "Ledger",
    "LedgerError",
    "Line",
    "Money",
    "MoneyError",
    "Movement",
    "Period",
    "PeriodError",
    "Posting",
    "Quote",
    "RateError",
    "Reconciliation",
    "Schedule",
    "ScheduleError",
    "Section",
    "StatementLine",
    "TrialBalance",
    "UnbalancedError",
    "transfer",
]
