"""Goods that customers send back."""

from dataclasses import dataclass

from .base import Calendar
from .bins import Kind
from .catalog import EACH, Lot
from .errors import ShortageError, StateError
from .inventory import Inventory
from .orders import Order, OrderLine

WINDOW_DAYS = 30
FREE_DAYS = 14
FEE_PERCENT = 15


@dataclass(eq=False)
class Return:
    """Permission to send back goods of one lot.

    Attributes
    ----------
    quantity : int
        In eaches.
    late : bool
        Whether the restocking fee applies.
    refund : int
        Cents paid back, once the goods are received.
    """

    number: str
    line: OrderLine
    lot: Lot
    quantity: int
    late: bool
    state: str = "open"
    refund: int = 0

    def require_open(self) -> None:
        if self.state != "open":
            raise StateError(f"return {self.number} is {self.state}")

    def void(self) -> None:
        self.require_open()
        self.state = "void"

    def settle(self, damaged: int) -> None:
        chargeable = (self.quantity - damaged) * self.line.price if self.late else 0
        fee = (chargeable * FEE_PERCENT + 50) // 100
        self.refund = self.quantity * self.line.price - fee
        self.state = "received"


class ReturnDesk:
    """Authorises returns and puts the goods away.

    Attributes
    ----------
    history : list of Return
        Every return authorised so far.
    """

    def __init__(self, inventory: Inventory, calendar: Calendar) -> None:
        self._inventory = inventory
        self._calendar = calendar
        self.history: list[Return] = []

    def returnable(self, order: Order, lot: Lot) -> int:
        line = order.lines[lot.item.sku]
        claimed = sum(
            other.quantity
            for other in self.history
            if other.line is line and other.lot is lot and other.state != "void"
        )
        return line.shipments.get(lot, 0) - claimed

    def authorise(self, order: Order, lot: Lot, quantity: int, unit: str = EACH) -> Return:
        if order.shipped_on is None:
            raise StateError(f"order {order.number} has shipped nothing")
        age = (self._calendar.today - order.shipped_on).days
        if age > WINDOW_DAYS:
            raise StateError(f"order {order.number} is too old to return")
        eaches = lot.item.to_each(quantity, unit)
        excess = eaches - self.returnable(order, lot)
        if excess > 0:
            raise ShortageError(lot.item.sku, excess)
        number = f"R{len(self.history) + 1}"
        claim = Return(number, order.lines[lot.item.sku], lot, eaches, age > FREE_DAYS)
        self.history.append(claim)
        return claim

    def receive(self, claim: Return, damaged: int = 0) -> int:
        """Take the goods in and return the refund."""
        claim.require_open()
        if not 0 <= damaged <= claim.quantity:
            raise ValueError(f"{damaged} of {claim.quantity} cannot be damaged")
        lot = claim.lot
        resellable = lot.sellable_on(self._calendar.today) and not lot.item.chilled
        good = claim.quantity - damaged if resellable else 0
        restocked = self._inventory.find_room(lot.item, good, Kind.PICK, Kind.BULK)
        isolated = self._inventory.find_room(lot.item, claim.quantity - good, Kind.QUARANTINE)
        self._inventory.store(lot, restocked + isolated, "return")
        claim.settle(damaged)
        return claim.refund
