"""The chart of accounts."""

from dataclasses import dataclass, replace
from enum import Enum

from .errors import AccountError
from .money import PLACES

RETAINED = "Equity:Retained"
EXCHANGE = "Income:Exchange"
ROUNDING = "Expenses:Rounding"
SYSTEM_ACCOUNTS = (RETAINED, EXCHANGE, ROUNDING)


class AccountType(Enum):
    """The five roots of the tree."""

    ASSETS = "Assets"
    LIABILITIES = "Liabilities"
    EQUITY = "Equity"
    INCOME = "Income"
    EXPENSES = "Expenses"

    @property
    def sign(self) -> int:
        """1 where debits raise the balance, -1 where credits do."""
        return 1 if self in (AccountType.ASSETS, AccountType.EXPENSES) else -1

    @property
    def monetary(self) -> bool:
        return self in (AccountType.ASSETS, AccountType.LIABILITIES)


@dataclass(frozen=True)
class Account:
    """A group, or a leaf that takes postings."""

    path: str
    type: AccountType
    currency: str
    group: bool = False
    archived: bool = False

    @property
    def name(self) -> str:
        return self.path.split(":")[-1]

    @property
    def depth(self) -> int:
        return self.path.count(":")


def lineage(path: str) -> list[str]:
    """The paths from the root down to this one."""
    names = path.split(":")
    return [":".join(names[: index + 1]) for index in range(len(names))]


class Chart:
    """Keeps the tree of accounts."""

    def __init__(self, base: str) -> None:
        self._base = base
        self._accounts = {
            kind.value: Account(kind.value, kind, base, group=True) for kind in AccountType
        }
        for path in SYSTEM_ACCOUNTS:
            self.open(path)

    def open(self, path: str, currency: str | None = None) -> Account:
        """Add a leaf and any groups missing above it."""
        if not all(name.isalnum() for name in path.split(":")):
            raise AccountError(f"malformed path {path!r}")
        if path in self._accounts:
            raise AccountError(f"{path} exists")
        ancestors = lineage(path)[:-1]
        kind = self.get(lineage(path)[0]).type
        currency = currency or self._base
        if currency not in PLACES or (currency != self._base and not kind.monetary):
            raise AccountError(f"{path} cannot be kept in {currency}")
        for ancestor in ancestors:
            group = Account(ancestor, kind, self._base, group=True)
            if not self._accounts.setdefault(ancestor, group).group:
                raise AccountError(f"{ancestor} is not a group")
        self._accounts[path] = Account(path, kind, currency)
        return self._accounts[path]

    def get(self, path: str) -> Account:
        if path not in self._accounts:
            raise AccountError(f"unknown account {path}")
        return self._accounts[path]

    def leaf(self, path: str) -> Account:
        account = self.get(path)
        if account.group:
            raise AccountError(f"{path} is a group")
        return account

    def postable(self, path: str) -> Account:
        """A leaf that is not archived."""
        account = self.leaf(path)
        if account.archived:
            raise AccountError(f"{path} is archived")
        return account

    def walk(self, path: str) -> list[Account]:
        """An account and all below it, depth first."""
        top = self.get(path)
        found = [each for each in self._accounts.values() if top.path in lineage(each.path)]
        return sorted(found, key=lambda each: each.path.split(":"))

    def leaves(self, *paths: str) -> list[Account]:
        """The leaves under these paths, or under all roots."""
        tops = paths or [kind.value for kind in AccountType]
        return [each for top in tops for each in self.walk(top) if not each.group]

    def mark_archived(self, path: str, archived: bool) -> Account:
        if path in SYSTEM_ACCOUNTS:
            raise AccountError(f"{path} is a system account")
        self._accounts[path] = replace(self.leaf(path), archived=archived)
        return self._accounts[path]
