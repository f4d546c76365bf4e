"""Refilling pick bins from bulk, and the warehouse from its suppliers."""

from dataclasses import dataclass
from datetime import date

from .base import Calendar, Register
from .bins import Bin, Kind
from .catalog import EACH, Item
from .errors import StateError
from .inventory import Inventory
from .orders import Order


@dataclass(frozen=True)
class Levels:
    """When to refill and how far, in eaches."""

    minimum: int
    maximum: int

    def __post_init__(self) -> None:
        if not 0 <= self.minimum < self.maximum:
            raise ValueError("levels need 0 <= minimum < maximum")

    def need(self, level: int) -> int:
        return self.maximum - level if level <= self.minimum else 0


@dataclass(eq=False)
class Purchase:
    """An order placed with a supplier.

    Attributes
    ----------
    quantity : int
        How many of `unit` were ordered.
    delivered : int
        Eaches received so far.
    """

    number: str
    item: Item
    quantity: int
    unit: str
    expected: date
    delivered: int = 0
    closed: bool = False

    @property
    def awaited(self) -> int:
        """Eaches still to come."""
        if self.closed:
            return 0
        return self.item.to_each(self.quantity, self.unit) - self.delivered

    def check_delivery(self, item: Item, eaches: int) -> None:
        if item is not self.item or eaches > self.awaited:
            raise StateError(f"purchase {self.number} does not await {eaches} of {item.sku}")

    def close(self) -> None:
        self.closed = True


class Replenishment:
    """Keeps stock between the levels set for it.

    Attributes
    ----------
    purchases : list of Purchase
        Every purchase raised so far.
    """

    def __init__(self, inventory: Inventory, orders: Register[Order], calendar: Calendar) -> None:
        self._inventory = inventory
        self._orders = orders
        self._calendar = calendar
        self._faces: dict[tuple[Bin, Item], Levels] = {}
        self._rules: dict[Item, tuple[Levels, str, int]] = {}
        self.purchases: list[Purchase] = []

    def set_face(self, place: Bin, item: Item, minimum: int, maximum: int) -> None:
        if place.kind is not Kind.PICK:
            raise ValueError(f"{place.code} is not a pick bin")
        self._faces[place, item] = Levels(minimum, maximum)

    def top_up(self) -> list[tuple[str, str, str, int]]:
        """Refill the pick faces, and return the moves as (lot, source, target, eaches)."""
        moves = []
        for (place, item), levels in self._faces.items():
            slots = self._inventory.sellable(item, self._calendar.today)
            level = sum(slot.free for slot in slots if slot.bin is place)
            needed = min(levels.need(level), place.room_for(item))
            for slot in slots:
                share = min(needed, slot.free)
                if share and slot.bin.kind is Kind.BULK:
                    self._inventory.move(slot, place, share, "top-up")
                    moves.append((slot.lot.code, slot.bin.code, place.code, share))
                    needed -= share
        return moves

    def set_rule(
        self, item: Item, minimum: int, maximum: int, unit: str = EACH, lead_days: int = 7
    ) -> None:
        size = item.size_of(unit)
        self._rules[item] = (Levels(minimum * size, maximum * size), unit, lead_days)

    def on_order(self, item: Item) -> int:
        return sum(purchase.awaited for purchase in self.purchases if purchase.item is item)

    def backlog(self, item: Item) -> int:
        return sum(
            line.outstanding
            for order in self._orders
            for line in order.lines
            if line.item is item and not order.cancelled
        )

    def position(self, item: Item) -> int:
        return self._inventory.available(item) + self.on_order(item) - self.backlog(item)

    def reorder(self) -> list[Purchase]:
        raised = []
        for item, (levels, unit, lead_days) in self._rules.items():
            needed = levels.need(self.position(item))
            if needed:
                number = f"P{len(self.purchases) + 1}"
                quantity = item.units_for(needed, unit)
                purchase = Purchase(number, item, quantity, unit, self._calendar.after(lead_days))
                self.purchases.append(purchase)
                raised.append(purchase)
        return raised

    @property
    def overdue(self) -> list[Purchase]:
        today = self._calendar.today
        return [late for late in self.purchases if late.awaited and late.expected < today]
