"""Everything the ledger can refuse."""


class LedgerError(Exception):
    """Base of all ledger errors."""


class MoneyError(LedgerError):
    """A bad amount, currency or split."""


class RateError(LedgerError):
    """A missing or unusable exchange rate."""


class AccountError(LedgerError):
    """An account that is unknown or unfit for the operation."""


class PeriodError(LedgerError):
    """A date or month that is not available."""


class EntryError(LedgerError):
    """An entry that cannot be found, posted or reversed."""


class UnbalancedError(EntryError):
    """Debits and credits differ."""


class ScheduleError(LedgerError):
    """A bad or unknown schedule."""
