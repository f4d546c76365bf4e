"""Balances, cached until an entry affects them."""

from dataclasses import dataclass
from datetime import date

from .accounts import Chart, lineage
from .journal import Entry, Journal, Kind, Posting
from .money import Money
from .rates import RateTable


@dataclass(frozen=True)
class CacheInfo:
    """How well the cache of book values is doing."""

    hits: int
    misses: int
    size: int


class BalanceService:
    """Adds up postings; results carry the account's natural sign."""

    def __init__(self, chart: Chart, journal: Journal, rates: RateTable) -> None:
        self._chart = chart
        self._journal = journal
        self._rates = rates
        self._cache: dict[tuple[str, date], Money] = {}
        self._hits = 0
        self._misses = 0
        journal.subscribe(self._invalidate)

    def book(self, path: str, on: date = date.max) -> Money:
        """The recorded value of a subtree at the end of a day."""
        sign = self._chart.get(path).type.sign
        if (path, on) in self._cache:
            self._hits += 1
        else:
            self._misses += 1
            values = [posting.value for posting in self._postings(path, on)]
            self._cache[path, on] = Money.total(values, self._rates.base) * sign
        return self._cache[path, on]

    def native(self, path: str, on: date = date.max) -> Money:
        """What a leaf holds in its own currency."""
        account = self._chart.leaf(path)
        amounts = [posting.amount for posting in self._postings(path, on)]
        return Money.total(amounts, account.currency) * account.type.sign

    def market(self, path: str, on: date) -> Money:
        """What a subtree is worth at the rates of a day."""
        base = self._rates.base
        holdings = [self.native(leaf.path, on) for leaf in self._chart.leaves(path)]
        return Money.total((self._rates.convert(held, base, on) for held in holdings), base)

    def activity(self, path: str, start: date, end: date) -> Money:
        """The change in book value, leaving out closing entries."""
        values = [
            movement.posting.value
            for leaf in self._chart.leaves(path)
            for movement in self._journal.movements(leaf.path, start, end)
            if movement.entry.kind is not Kind.CLOSING
        ]
        return Money.total(values, self._rates.base) * self._chart.get(path).type.sign

    def cache_info(self) -> CacheInfo:
        return CacheInfo(self._hits, self._misses, len(self._cache))

    def _postings(self, path: str, on: date) -> list[Posting]:
        return [
            movement.posting
            for leaf in self._chart.leaves(path)
            for movement in self._journal.movements(leaf.path, end=on)
        ]

    def _invalidate(self, entry: Entry) -> None:
        touched = {path for posting in entry.postings for path in lineage(posting.account)}
        self._cache = {
            (path, on): value
            for (path, on), value in self._cache.items()
            if path not in touched or on < entry.on
        }
