"""Persistence layer: in-memory repositories."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, field
from datetime import date
from typing import Generic, TypeVar

from .claims import ClaimRecord
from .errors import ConflictError, NotFoundError
from .money import Cents
from .periods import Period
from .policies import Authorization, Coverage, Fee, Member, OtherInsurance, Plan

T = TypeVar("T")
Dated = TypeVar("Dated", Coverage, OtherInsurance)


class Repository(Generic[T]):
    """Records of one kind, by identifier."""

    def __init__(self, kind: str) -> None:
        self._kind = kind
        self._records: dict[str, T] = {}

    def add(self, key: str, record: T) -> None:
        if key in self._records:
            raise ConflictError(f"{self._kind} {key} already exists")
        self._records[key] = record

    def find(self, key: str) -> T | None:
        return self._records.get(key)

    def get(self, key: str) -> T:
        record = self.find(key)
        if record is None:
            raise NotFoundError(f"unknown {self._kind} {key}")
        return record

    def all(self) -> list[T]:
        return list(self._records.values())


class TimelineRepository(Generic[Dated]):
    """Records of which a member has at most one on any day."""

    def __init__(self) -> None:
        self._records: list[Dated] = []

    def add(self, record: Dated) -> None:
        for known in self._records:
            if known.member_id == record.member_id and known.period.overlaps(record.period):
                raise ConflictError("periods overlap")
        self._records.append(record)

    def remove(self, record: Dated) -> None:
        self._records.remove(record)

    def find(self, member_id: str, day: date) -> Dated | None:
        for record in self._records:
            if record.member_id == member_id and day in record.period:
                return record
        return None

    def get(self, member_id: str, day: date) -> Dated:
        record = self.find(member_id, day)
        if record is None:
            raise NotFoundError(f"{member_id} is not covered on {day}")
        return record


class FeeRepository:
    """The fee schedule and its history."""

    def __init__(self) -> None:
        self._fees: dict[str, dict[date, Fee]] = {}

    def put(self, code: str, fee: Fee) -> None:
        self._fees.setdefault(code, {})[fee.effective] = fee

    def find(self, code: str, day: date) -> Fee | None:
        history = self._fees.get(code, {})
        started = [effective for effective in history if effective <= day]
        return history[max(started)] if started else None


class ContractRepository:
    """The periods in which providers belong to the network."""

    def __init__(self) -> None:
        self._periods: dict[str, list[Period]] = {}

    def add(self, provider_id: str, period: Period) -> None:
        self._periods.setdefault(provider_id, []).append(period)

    def in_network(self, provider_id: str, day: date) -> bool:
        return any(day in period for period in self._periods.get(provider_id, ()))


class LedgerRepository:
    """Running totals, with a journal of what each claim contributed."""

    def __init__(self) -> None:
        self._totals: Counter[Hashable] = Counter()
        self._journal: dict[str, Counter[Hashable]] = {}

    def total(self, account: Hashable) -> int:
        return self._totals[account]

    def post(self, claim_id: str, account: Hashable, amount: int) -> None:
        self._totals[account] += amount
        self._journal.setdefault(claim_id, Counter())[account] += amount

    def reverse(self, claim_id: str) -> None:
        self._totals.subtract(self._journal.pop(claim_id, Counter()))

    def snapshot(self) -> "LedgerRepository":
        """Return a separate ledger that opens with the current totals."""
        copy = LedgerRepository()
        copy._totals = self._totals.copy()
        return copy


class PayableRepository:
    """Amounts not yet settled with providers, by claim."""

    def __init__(self) -> None:
        self._open: dict[str, Counter[str]] = {}

    def post(self, provider_id: str, claim_id: str, amount: Cents) -> None:
        self._open.setdefault(provider_id, Counter())[claim_id] += amount

    def providers(self) -> list[str]:
        return sorted(self._open)

    def balance(self, provider_id: str) -> Cents:
        return self._open.get(provider_id, Counter()).total()

    def settle(self, provider_id: str) -> list[tuple[str, Cents]]:
        """Close a provider's open items and return them."""
        return sorted(self._open.pop(provider_id).items())


@dataclass
class Store:
    """All repositories of one desk."""

    plans: Repository[Plan] = field(default_factory=lambda: Repository("plan"))
    members: Repository[Member] = field(default_factory=lambda: Repository("member"))
    claims: Repository[ClaimRecord] = field(default_factory=lambda: Repository("claim"))
    authorizations: Repository[Authorization] = field(
        default_factory=lambda: Repository("authorization")
    )
    coverages: TimelineRepository[Coverage] = field(default_factory=TimelineRepository)
    other_insurance: TimelineRepository[OtherInsurance] = field(default_factory=TimelineRepository)
    fees: FeeRepository = field(default_factory=FeeRepository)
    contracts: ContractRepository = field(default_factory=ContractRepository)
    ledger: LedgerRepository = field(default_factory=LedgerRepository)
    payables: PayableRepository = field(default_factory=PayableRepository)
