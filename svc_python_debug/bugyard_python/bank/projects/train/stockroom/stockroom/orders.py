"""Customer orders and the progress of their lines."""

from dataclasses import dataclass, field
from datetime import date

from .base import Register
from .bins import Slot
from .catalog import EACH, Item, Lot
from .errors import StateError


@dataclass(eq=False)
class OrderLine:
    """The demand for one item on one order. All quantities are in eaches.

    Attributes
    ----------
    price : int
        Cents per each, fixed when the line was created.
    allocations : dict
        Reserved stock, by slot, that no wave has taken over yet.
    picking : int
        The quantity that is in the hands of a wave.
    shipments : dict
        The quantity shipped, by lot.
    """

    item: Item
    price: int
    ordered: int = 0
    picking: int = 0
    allocations: dict[Slot, int] = field(default_factory=dict)
    shipments: dict[Lot, int] = field(default_factory=dict)

    @property
    def reserved(self) -> int:
        return sum(self.allocations.values())

    @property
    def shipped(self) -> int:
        return sum(self.shipments.values())

    @property
    def outstanding(self) -> int:
        return self.ordered - self.reserved - self.picking - self.shipped

    @property
    def sources(self) -> dict[tuple[str, str], int]:
        return {(slot.bin.code, slot.lot.code): n for slot, n in self.allocations.items()}

    def allocate(self, slot: Slot, quantity: int) -> None:
        slot.reserved += quantity
        self.allocations[slot] = self.allocations.get(slot, 0) + quantity

    def give_back(self, slot: Slot, quantity: int) -> None:
        slot.reserved -= quantity
        self.allocations[slot] -= quantity
        if not self.allocations[slot]:
            del self.allocations[slot]

    def release(self) -> None:
        for slot, quantity in list(self.allocations.items()):
            self.give_back(slot, quantity)

    def ship(self, lot: Lot, quantity: int) -> None:
        self.shipments[lot] = self.shipments.get(lot, 0) + quantity


class Order:
    """What one customer wants.

    Parameters
    ----------
    number : str
        The order's name.
    items : Register of Item
        The catalogue in which SKUs are looked up.
    due : date
        When the order should leave.
    priority : int
        Higher is more urgent.
    min_life : int
        Days for which the goods must still keep.
    partial : bool
        Whether the customer accepts a part of the order.
    """

    def __init__(
        self,
        number: str,
        items: Register[Item],
        due: date,
        priority: int,
        min_life: int,
        partial: bool,
    ) -> None:
        self.number = number
        self.due = due
        self.priority = priority
        self.min_life = min_life
        self.partial = partial
        self.lines: Register[OrderLine] = Register("line")
        self.reserved_until: date | None = None
        self.shipped_on: date | None = None
        self.cancelled = False
        self._items = items

    @property
    def urgency(self) -> tuple[int, date]:
        return (-self.priority, self.due)

    @property
    def reserved_weight(self) -> int:
        return sum(line.reserved * line.item.weight for line in self.lines)

    @property
    def status(self) -> str:
        if self.cancelled:
            return "cancelled"
        if any(line.picking for line in self.lines):
            return "picking"
        if self.shipped_on and all(line.shipped == line.ordered for line in self.lines):
            return "shipped"
        if not any(line.reserved for line in self.lines):
            return "open"
        return "short" if any(line.outstanding for line in self.lines) else "reserved"

    @property
    def active(self) -> bool:
        return self.status in ("open", "short", "reserved")

    def require_active(self) -> None:
        if not self.active:
            raise StateError(f"order {self.number} is {self.status}")

    def add(self, sku: str, quantity: int, unit: str = EACH) -> OrderLine:
        self.require_active()
        item = self._items[sku]
        eaches = item.to_each(quantity, unit)
        if sku not in self.lines:
            self.lines.add(sku, OrderLine(item, item.price))
        line = self.lines[sku]
        line.ordered += eaches
        return line

    def release(self) -> None:
        for line in self.lines:
            line.release()
        self.reserved_until = None

    def cancel(self) -> None:
        self.require_active()
        self.release()
        self.cancelled = True
