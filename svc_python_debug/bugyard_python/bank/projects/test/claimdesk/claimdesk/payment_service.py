"""Service layer: paying providers."""

from dataclasses import dataclass

from .errors import require
from .money import Cents
from .repositories import Store


@dataclass(frozen=True)
class Remittance:
    """One payment to a provider, with the net amount of each claim in it."""

    number: int
    provider_id: str
    amount: Cents
    items: tuple[tuple[str, Cents], ...]


class PaymentService:
    """Settles payables, offsetting overpayments against later claims."""

    def __init__(self, store: Store) -> None:
        self._payables = store.payables
        self._issued = 0

    def balance(self, provider_id: str) -> Cents:
        return self._payables.balance(provider_id)

    def run(self, minimum: Cents = 1) -> list[Remittance]:
        """Pay every provider whose balance has reached the minimum."""
        require(minimum > 0, "minimum must be positive")
        remittances = []
        for provider_id in self._payables.providers():
            amount = self.balance(provider_id)
            if amount >= minimum:
                items = tuple(item for item in self._payables.settle(provider_id) if item[1])
                self._issued += 1
                remittances.append(Remittance(self._issued, provider_id, amount, items))
        return remittances
