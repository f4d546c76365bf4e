"""The object that ties the parts together."""

from datetime import date

from .base import Calendar, Register
from .bins import Kind, Layout
from .catalog import EACH, Item, Lot
from .inventory import Inventory, Movement
from .orders import Order
from .replenishment import Purchase, Replenishment
from .reservations import Reservations
from .returns import ReturnDesk
from .waves import WavePlanner


class Warehouse:
    """One site, with its stock, orders and suppliers.

    Parameters
    ----------
    today : date
        The opening business date.
    hold_days : int
        For how many days after the day it is made a reservation lasts.
    """

    def __init__(self, today: date, hold_days: int = 3) -> None:
        self._calendar = Calendar(today)
        self.items: Register[Item] = Register("item")
        self.lots: Register[Lot] = Register("lot")
        self.orders: Register[Order] = Register("order")
        self.bins = Layout()
        self._inventory = Inventory(self.bins, self._calendar)
        self.reservations = Reservations(self._inventory, self.orders, self._calendar, hold_days)
        self.waves = WavePlanner(self.reservations, self.bins, self._inventory, self._calendar)
        self.returns = ReturnDesk(self._inventory, self._calendar)
        self.replenishment = Replenishment(self._inventory, self.orders, self._calendar)

    @property
    def today(self) -> date:
        return self._calendar.today

    @property
    def journal(self) -> list[Movement]:
        return list(self._inventory.journal)

    def advance(self, days: int = 1) -> list[str]:
        self._calendar.advance(days)
        return self.reservations.sweep()

    def add_item(self, item: Item) -> Item:
        return self.items.add(item.sku, item)

    def open_order(
        self,
        number: str,
        due_in: int = 2,
        priority: int = 0,
        min_life: int = 0,
        partial: bool = True,
    ) -> Order:
        due = self._calendar.after(due_in)
        return self.orders.add(number, Order(number, self.items, due, priority, min_life, partial))

    def receive(
        self,
        code: str,
        sku: str,
        quantity: int,
        unit: str = EACH,
        *,
        into: str | None = None,
        expires: date | None = None,
        cost: int = 0,
        purchase: Purchase | None = None,
    ) -> Lot:
        """Book a delivery in as a new lot."""
        item = self.items[sku]
        eaches = item.to_each(quantity, unit)
        if expires is None and item.shelf_life is not None:
            expires = self._calendar.after(item.shelf_life)
        lot = Lot(code, item, self.today, expires, cost)
        if not lot.good_on(self.today):
            raise ValueError(f"lot {code} has already expired")
        if purchase is not None:
            purchase.check_delivery(item, eaches)
        if into is None:
            placement = self._inventory.find_room(item, eaches, Kind.BULK, Kind.PICK)
        else:
            placement = self._inventory.check_room(item, eaches, self.bins[into])
        self.lots.add(code, lot)
        self._inventory.store(lot, placement, "receipt")
        if purchase is not None:
            purchase.delivered += eaches
        return lot

    def move(self, lot: Lot, source: str, target: str, quantity: int, unit: str = EACH) -> None:
        eaches = lot.item.to_each(quantity, unit)
        self._inventory.move(self.bins[source].slot(lot), self.bins[target], eaches, "move")

    def count(self, lot: Lot, place: str, found: int) -> int:
        """Record a stock count, and return the difference from the books."""
        if found < 0:
            raise ValueError("a count cannot be negative")
        slot = self.bins[place].slot(lot)
        self.reservations.shrink(slot, found)
        difference = found - slot.quantity
        self._inventory.post(slot, difference, "count")
        return difference

    def recall(self, lot: Lot) -> dict[str, int]:
        """Stop selling a lot, and return how much of it each order was sent."""
        lot.hold("recall")
        self.reservations.sweep()
        return {
            order.number: line.shipments[lot]
            for order in self.orders
            for line in order.lines
            if lot in line.shipments
        }

    def scrap_expired(self) -> int:
        return self._inventory.scrap_expired()

    def on_hand(self, sku: str) -> int:
        return self._inventory.on_hand(self.items[sku])

    def available(self, sku: str) -> int:
        return self._inventory.available(self.items[sku])

    def locate(self, lot: Lot) -> dict[str, int]:
        return {slot.bin.code: slot.quantity for slot in self._inventory.slots if slot.lot is lot}

    def valuation(self) -> int:
        return sum(
            slot.quantity * slot.lot.cost
            for slot in self._inventory.slots
            if slot.bin.kind is not Kind.QUARANTINE and slot.lot.good_on(self.today)
        )

    def expiring(self, days: int) -> list[str]:
        """Lots in stock that are good today but not `days` days from now."""
        horizon = self._calendar.after(days)
        return [
            lot.code
            for lot in sorted(self.lots, key=lambda lot: lot.rotation_key)
            if lot.good_on(self.today) and not lot.good_on(horizon) and self.locate(lot)
        ]
