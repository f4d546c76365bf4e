"""Drawing one database's accounts and records."""

from calendar import monthrange
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from random import Random
from typing import Any, NamedTuple, Self

from bugyard_sql.authoring.pipelines.kinds import Quirk
from bugyard_sql.authoring.pipelines.records import (
    ACCOUNT_TRAITS,
    RECORD_TRAITS,
    Account,
    Facts,
    Item,
    Record,
)
from bugyard_sql.authoring.pipelines.rules import Condition
from bugyard_sql.bank.pipelines.theme import Theme

_SHARES, _MONTHS, _ITEMS_IN_FAMILY, _TRIES = (8, 6, 5, 3), 3, 3, 25


class Business(NamedTuple):
    """What all of a problem's databases share."""

    theme: Theme
    months: Sequence[str]
    categories: Mapping[str, Sequence[str]]
    odds: Mapping[str, Sequence[Any]]
    """For each fact that is drawn, its values, each as often as it is likely."""

    @classmethod
    def draw(cls, theme: Theme, names: Mapping[str, str], rng: Random) -> Self:
        year, first = rng.choice((2022, 2023, 2024)), rng.randint(1, 13 - _MONTHS)
        traits = {**theme.record_traits, **theme.account_traits}
        categories = {role: traits[names[role]] for role in (*RECORD_TRAITS, *ACCOUNT_TRAITS)}
        categories["family"] = theme.families
        odds: dict[str, Sequence[Any]] = {
            role: [
                value
                for rank, value in enumerate(rng.sample(values, len(values)))
                for _ in range(_SHARES[rank % len(_SHARES)])
            ]
            for role, values in categories.items()
        }
        sizes = range(1, theme.most + 1)
        odds["quantity"] = [size for size in sizes for _ in range(theme.most + 2 - size)]
        return cls(theme, [f"{year}-{first + n:02}" for n in range(_MONTHS)], categories, odds)


class Slot(NamedTuple):
    """A record that is still to be drawn."""

    at: datetime
    quirk: Quirk | None = None
    wanted: Sequence[Condition] = ()
    accept: Callable[[Facts], bool] = bool


@dataclass
class Books:
    """One database, before it is written down."""

    items: list[Item]
    accounts: list[Account] = field(default_factory=list)
    records: list[Record] = field(default_factory=list)
    facts: list[Facts] = field(default_factory=list)


class Dealer:
    def __init__(self, business: Business, rng: Random) -> None:
        self.business, self.rng = business, rng
        self._items = {family: self._stock(family) for family in business.theme.families}
        self.books = Books([item for items in self._items.values() for item in items])
        self._account_id, self._record_id = (
            rng.randrange(100, 8000),
            rng.randrange(10**4, 9 * 10**4),
        )
        self._turns = Counter[Quirk]()

    def _stock(self, family: str) -> list[Item]:
        numbers = sorted(self.rng.sample(range(100, 1000), _ITEMS_IN_FAMILY))
        least, most = self.business.theme.prices
        return [
            Item(f"{family[:4].upper()}-{n}", family, self.rng.randint(least, most))
            for n in numbers
        ]

    def _pick(self, fact: str, wanted: Sequence[Condition]) -> Any:
        odds = self.business.odds[fact]
        for condition in wanted:
            if condition.fact == fact:
                odds = [value for value in odds if condition.admits(value)]
        return self.rng.choice(odds)

    def account(self, wanted: Sequence[Condition] = ()) -> Account:
        self._account_id += self.rng.randint(1, 4)
        return Account(
            self._account_id, {role: self._pick(role, wanted) for role in ACCOUNT_TRAITS}
        )

    def slots(
        self, month: str, quirks: Sequence[Quirk | None], last_day: int | None = None
    ) -> list[Slot]:
        """A slot for each of the quirks, in the order of time."""
        (year, number), (first, last) = map(int, month.split("-")), self.business.theme.hours
        days, slots = last_day or monthrange(year, number)[1], []
        for quirk in quirks:
            day, hour = self.rng.randint(1, days), self.rng.randint(first, last)
            at = datetime(year, number, day, hour, *divmod(self.rng.randrange(3600), 60))
            slots.append(Slot(quirk.moment(at, self.rng) if quirk and quirk.moment else at, quirk))
        return sorted(slots, key=lambda slot: slot.at)

    def fill(self, account: Account, slots: Sequence[Slot]) -> bool:
        """Add the account's records for a month, or none if some slot accepts no record."""
        drawn: list[tuple[Record, Facts]] = []
        for nth, slot in enumerate(slots, 1):
            earlier = drawn[-1][1]["running"] if drawn else 0
            self._record_id += self.rng.randint(2, 5)
            for _ in range(_TRIES):
                record = self._record(account, slot)
                if slot.accept(facts := record.facts(nth, earlier)):
                    drawn.append((record, facts))
                    break
            else:
                return False
        if account not in self.books.accounts[-1:]:
            self.books.accounts.append(account)
        self.books.records += [record for record, _ in drawn]
        self.books.facts += [facts for _, facts in drawn]
        return True

    def _record(self, account: Account, slot: Slot) -> Record:
        item = self.rng.choice(self._items[self._pick("family", slot.wanted)])
        traits = {role: self._pick(role, slot.wanted) for role in RECORD_TRAITS}
        quantity = self._pick("quantity", slot.wanted)
        record = Record(self._record_id, account, slot.at, item, quantity, traits, item.price)
        if slot.quirk:
            self._turns[slot.quirk] += 1
            slot.quirk.spoil(record, self._turns[slot.quirk], self.rng)
        return record
