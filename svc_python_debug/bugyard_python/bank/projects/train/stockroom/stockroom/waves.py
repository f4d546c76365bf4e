"""Picking several orders in one walk."""

from dataclasses import dataclass, field

from .base import Calendar, positive
from .bins import Layout, Slot
from .errors import StateError
from .inventory import Inventory
from .orders import Order, OrderLine
from .reservations import Reservations


@dataclass(eq=False)
class PickTask:
    """One stop of a wave: everything that its orders need from one slot.

    Attributes
    ----------
    claims : list
        Who gets how much, the most urgent order first.
    picked : int or None
        What the picker found, once the task is confirmed.
    """

    slot: Slot
    claims: list[tuple[Order, OrderLine, int]] = field(default_factory=list)
    picked: int | None = None

    @property
    def quantity(self) -> int:
        return sum(quantity for _, _, quantity in self.claims)

    @property
    def label(self) -> str:
        lot = self.slot.lot
        packs = " + ".join(f"{count} {unit}" for count, unit in lot.item.breakdown(self.quantity))
        return f"{self.slot.bin.code} {lot.item.sku}/{lot.code}: {packs}"


class Wave:
    """A batch of orders on its way from the bins to the door.

    Attributes
    ----------
    tasks : list of PickTask
        The stops, in walking order.
    state : str
        ``open``, ``shipped`` or ``aborted``.
    """

    def __init__(
        self,
        number: str,
        orders: list[Order],
        layout: Layout,
        inventory: Inventory,
        calendar: Calendar,
    ) -> None:
        self.number = number
        self.orders = orders
        self.state = "open"
        self._inventory = inventory
        self._calendar = calendar
        tasks: dict[Slot, PickTask] = {}
        for order in orders:
            for line in order.lines:
                for slot, quantity in line.allocations.items():
                    tasks.setdefault(slot, PickTask(slot)).claims.append((order, line, quantity))
                    line.picking += quantity
                line.allocations.clear()
        self.tasks = sorted(
            tasks.values(), key=lambda task: (layout.stop(task.slot.bin), task.slot.lot.code)
        )

    @property
    def pending(self) -> list[PickTask]:
        return [task for task in self.tasks if task.picked is None]

    def _require_open(self) -> None:
        if self.state != "open":
            raise StateError(f"wave {self.number} is {self.state}")

    def confirm(self, task: PickTask, found: int | None = None) -> None:
        self._require_open()
        if task not in self.pending:
            raise StateError(f"the task is not pending in wave {self.number}")
        picked = task.quantity if found is None else found
        if not 0 <= picked <= task.quantity:
            raise ValueError(f"cannot pick {picked} of {task.quantity}")
        task.picked = picked
        task.slot.reserved -= task.quantity
        self._inventory.post(task.slot, -picked, "pick")
        self._inventory.post(task.slot, picked - task.quantity, "missing")

    def ship(self) -> dict[str, int]:
        """Share out what was picked, and return the eaches that each order got."""
        self._require_open()
        if self.pending:
            raise StateError(f"wave {self.number} has pending tasks")
        manifest = {order.number: 0 for order in self.orders}
        for task in self.tasks:
            left = task.picked or 0
            for order, line, quantity in task.claims:
                share = min(left, quantity)
                left -= share
                line.picking -= quantity
                order.reserved_until = None
                if share:
                    line.ship(task.slot.lot, share)
                    order.shipped_on = self._calendar.today
                    manifest[order.number] += share
        self.state = "shipped"
        return manifest

    def abort(self) -> None:
        """Hand the reservations back to the orders."""
        self._require_open()
        if self.pending != self.tasks:
            raise StateError(f"wave {self.number} has been started")
        for task in self.tasks:
            for _, line, quantity in task.claims:
                line.picking -= quantity
                line.allocations[task.slot] = quantity
        self.state = "aborted"


class WavePlanner:
    """Forms waves from the orders that are ready.

    Attributes
    ----------
    history : list of Wave
        Every wave planned so far.
    """

    def __init__(
        self, reservations: Reservations, layout: Layout, inventory: Inventory, calendar: Calendar
    ) -> None:
        self._reservations = reservations
        self._layout = layout
        self._inventory = inventory
        self._calendar = calendar
        self.history: list[Wave] = []

    def plan(self, max_orders: int = 4, max_weight: int = 50_000) -> Wave | None:
        positive(max_orders, "max_orders")
        self._reservations.sweep()
        chosen: list[Order] = []
        weight = 0
        for order in self._reservations.queue:
            ready = order.status == "reserved" or (order.status == "short" and order.partial)
            fits = not chosen or weight + order.reserved_weight <= max_weight
            if ready and fits and len(chosen) < max_orders:
                chosen.append(order)
                weight += order.reserved_weight
        if not chosen:
            return None
        number = f"W{len(self.history) + 1}"
        wave = Wave(number, chosen, self._layout, self._inventory, self._calendar)
        self.history.append(wave)
        return wave
