"""Turns drafts into journal entries."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from .accounts import ROUNDING, Chart
from .errors import AccountError, EntryError, RateError, UnbalancedError
from .journal import Entry, Journal, Kind, Posting
from .money import Money, minor_unit
from .periods import Calendar
from .rates import RateTable


@dataclass(frozen=True)
class Line:
    """A debit (positive) or credit, optionally at an agreed rate."""

    account: str
    amount: Money
    rate: Decimal | None = None


@dataclass(frozen=True)
class Draft:
    """An entry that is yet to be posted."""

    on: date
    memo: str
    lines: tuple[Line, ...]
    key: str | None = None


def transfer(
    on: date, memo: str, debit: str, credit: str, amount: Money, key: str | None = None
) -> Draft:
    """A draft with one debit and one credit."""
    return Draft(on, memo, (Line(debit, amount), Line(credit, -amount)), key)


class PostingService:
    """Checks, values and records drafts and reversals."""

    def __init__(
        self, chart: Chart, calendar: Calendar, rates: RateTable, journal: Journal
    ) -> None:
        self._chart = chart
        self._calendar = calendar
        self._rates = rates
        self._journal = journal
        self._keyed: dict[str, tuple[Draft, Entry]] = {}

    def preview(self, draft: Draft) -> list[Posting]:
        """The postings that a draft would make."""
        self._calendar.require_open(draft.on)
        if len(draft.lines) < 2:
            raise EntryError("an entry needs two lines")
        postings = [self._value(line, draft.on) for line in draft.lines]
        amounts = [line.amount for line in draft.lines]
        currencies = [amount.currency for amount in amounts]
        if len(set(currencies)) == 1 and (excess := Money.total(amounts, currencies[0])):
            raise UnbalancedError(f"off by {excess}")
        base = self._rates.base
        residue = Money.total((posting.value for posting in postings), base)
        foreign = sum(currency != base for currency in currencies)
        if abs(residue.amount) > foreign * minor_unit(base):
            raise UnbalancedError(f"off by {residue}")
        if residue:
            postings.append(Posting(ROUNDING, -residue, -residue))
        return postings

    def post(self, draft: Draft) -> Entry:
        return self.post_all([draft])[0]

    def post_all(self, drafts: Sequence[Draft]) -> list[Entry]:
        """Post every draft, or none."""
        keys = [draft.key for draft in drafts if draft.key is not None]
        if len(set(keys)) < len(keys):
            raise EntryError("a batch repeats a key")
        prepared = {draft: self.preview(draft) for draft in drafts if not self._replayed(draft)}
        return [self._replayed(draft) or self._record(draft, prepared[draft]) for draft in drafts]

    def reverse(self, number: int, on: date | None = None) -> Entry:
        """Cancel an entry at its original values."""
        entry = self._journal.get(number)
        if entry.kind is not Kind.REGULAR or entry.reverses is not None:
            raise EntryError(f"#{number} cannot be reversed")
        if self._journal.reversal_of(number):
            raise EntryError(f"#{number} is already reversed")
        on = on or self._calendar.earliest_open(entry.on)
        if on < entry.on:
            raise EntryError("a reversal cannot precede its entry")
        self._calendar.require_open(on)
        for posting in entry.postings:
            self._chart.postable(posting.account)
        return self._journal.append_reversal(entry, on)

    def _replayed(self, draft: Draft) -> Entry | None:
        if draft.key not in self._keyed:
            return None
        original, entry = self._keyed[draft.key]
        if original != draft:
            raise EntryError(f"key {draft.key} belongs to #{entry.number}")
        return entry

    def _record(self, draft: Draft, postings: list[Posting]) -> Entry:
        entry = self._journal.append(draft.on, draft.memo, postings)
        if draft.key is not None:
            self._keyed[draft.key] = (draft, entry)
        return entry

    def _value(self, line: Line, on: date) -> Posting:
        account = self._chart.postable(line.account)
        base = self._rates.base
        if not line.amount:
            raise EntryError(f"zero amount for {account.path}")
        if account.currency not in (base, line.amount.currency):
            raise AccountError(f"{account.path} takes only {account.currency}")
        if line.rate is None:
            value = self._rates.convert(line.amount, base, on)
        elif line.rate <= 0 or line.amount.currency == base:
            raise RateError(f"unusable rate for {account.path}")
        else:
            value = Money.rounded(line.amount.amount * line.rate, base)
        return Posting(account.path, value if account.currency == base else line.amount, value)
