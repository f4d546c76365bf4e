"""Promising stock to orders, and taking the promises back."""

from .base import Calendar, Register
from .bins import Slot
from .errors import ShortageError, StateError
from .inventory import Inventory
from .orders import Order, OrderLine


class Reservations:
    """Decides which order gets which stock.

    Parameters
    ----------
    inventory : Inventory
        The stock to promise.
    orders : Register of Order
        The order book.
    calendar : Calendar
        The business date.
    hold_days : int
        For how many days after today a reservation lasts.
    """

    def __init__(
        self, inventory: Inventory, orders: Register[Order], calendar: Calendar, hold_days: int
    ) -> None:
        self._inventory = inventory
        self._orders = orders
        self._calendar = calendar
        self._hold_days = hold_days

    @property
    def queue(self) -> list[Order]:
        """The active orders, the most urgent first."""
        active = [order for order in self._orders if order.active]
        return sorted(active, key=lambda order: order.urgency)

    def reserve(self, order: Order) -> int:
        """Reserve what the order still needs, and return the number of eaches added."""
        order.require_active()
        good_until = self._calendar.after(order.min_life)
        plan: list[tuple[OrderLine, Slot, int]] = []
        for line in order.lines:
            needed = line.outstanding
            for slot in self._inventory.sellable(line.item, good_until):
                share = min(needed, slot.free)
                if share:
                    plan.append((line, slot, share))
                    needed -= share
            if needed and not order.partial:
                raise ShortageError(line.item.sku, needed)
        for line, slot, share in plan:
            line.allocate(slot, share)
        if plan:
            order.reserved_until = self._calendar.after(self._hold_days)
        return sum(share for _, _, share in plan)

    def reserve_all(self) -> dict[str, int]:
        gained = {}
        for order in self.queue:
            try:
                added = self.reserve(order)
            except ShortageError:
                continue
            if added:
                gained[order.number] = added
        return gained

    def sweep(self) -> list[str]:
        """Drop the reservations that no longer stand, and name the orders affected."""
        affected = []
        for order in self.queue:
            before = order.reserved_weight
            if order.reserved_until and order.reserved_until < self._calendar.today:
                order.release()
            self._drop_unsellable(order)
            if order.reserved_weight != before:
                affected.append(order.number)
        return affected

    def _drop_unsellable(self, order: Order) -> None:
        good_until = self._calendar.after(order.min_life)
        for line in order.lines:
            for slot, quantity in list(line.allocations.items()):
                if not slot.lot.sellable_on(good_until):
                    line.give_back(slot, quantity)

    def shrink(self, slot: Slot, limit: int) -> None:
        """Bring what is reserved in a slot down to `limit`, at the least urgent orders' expense."""
        lines = [
            line
            for order in reversed(self.queue)
            for line in order.lines
            if slot in line.allocations
        ]
        in_waves = slot.reserved - sum(line.allocations[slot] for line in lines)
        if in_waves > limit:
            raise StateError(f"{in_waves} in bin {slot.bin.code} are being picked")
        for line in lines:
            excess = max(0, slot.reserved - limit)
            line.give_back(slot, min(excess, line.allocations[slot]))
