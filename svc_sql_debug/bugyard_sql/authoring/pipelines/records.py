"""The things that a generated business deals in, before they become rows.

Tables and columns go by their roles here. A problem's `names` turn roles into names.
"""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple

RECORD_TRAITS, ACCOUNT_TRAITS = ("trait0", "trait1", "trait2"), ("class0", "class1")
Fields = dict[str, Any]
Tables = dict[str, list[Fields]]
Facts = dict[str, Any]
"""All that rules can know about one record."""


class Column(NamedTuple):
    role: str
    type: str
    meaning: str = ""
    default: Any = None


class Item(NamedTuple):
    code: str
    family: str
    price: int

    def row(self) -> Fields:
        return {"item": self.code, "family": self.family, "price": self.price}


class Account(NamedTuple):
    id: int
    traits: dict[str, str]

    def row(self) -> Fields:
        return {"account": self.id, **self.traits}


@dataclass
class Record:
    """What really happened. A quirk changes how it is written down, and sometimes its price."""

    id: int
    """The number after it is free, for a quirk that needs a row which must not count."""
    account: Account
    at: datetime
    item: Item
    quantity: int
    traits: dict[str, str]
    price: int
    credit: int = 0
    table: str = "feed"
    raw: Fields = field(default_factory=dict)
    """Where its row differs from the truth, or has more columns."""
    extra: list[tuple[str, Fields]] = field(default_factory=list)
    """Other rows that come with it, each with its table."""

    def row(self) -> Fields:
        own = {"id": self.id, "account": self.account.id, "item": self.item.code}
        return own | {"at": str(self.at), "quantity": self.quantity} | self.traits | self.raw

    def add(self, table: str, **fields: Any) -> None:
        self.extra.append((table, fields))

    def facts(self, nth: int, earlier: int) -> Facts:
        """`nth` counts the account's records in the month, and `earlier` their quantities."""
        return {
            **self.traits,
            **self.account.traits,
            **time_facts(self.at),
            "account": self.account.id,
            "family": self.item.family,
            "quantity": self.quantity,
            "nth": nth,
            "running": earlier + self.quantity,
            "price": self.price,
            "base": self.quantity * self.price,
            "credit": self.credit,
        }


def time_facts(at: datetime) -> Facts:
    text = str(at)
    return {"month": text[:7], "date": text[:10], "hour": text[11:13], "weekend": at.weekday() > 4}
