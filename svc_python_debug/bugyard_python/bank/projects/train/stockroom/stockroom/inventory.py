"""Physical stock, and the journal of every change to it."""

from dataclasses import dataclass
from datetime import date

from .base import Calendar
from .bins import Bin, Kind, Layout, Slot
from .catalog import Item, Lot
from .errors import CapacityError, ShortageError

Placement = list[tuple[Bin, int]]


@dataclass(frozen=True)
class Movement:
    """One line of the journal.

    Attributes
    ----------
    change : int
        Eaches that entered the bin, negative for those that left it.
    """

    day: date
    reason: str
    bin: str
    lot: str
    change: int


class Inventory:
    """Keeps the quantities in the bins.

    Parameters
    ----------
    layout : Layout
        The bins.
    calendar : Calendar
        Dates the journal and decides what has expired.
    """

    def __init__(self, layout: Layout, calendar: Calendar) -> None:
        self._layout = layout
        self._calendar = calendar
        self._on_hand: dict[Item, int] = {}
        self.journal: list[Movement] = []

    @property
    def slots(self) -> list[Slot]:
        return [slot for place in self._layout.route for slot in place.slots]

    def on_hand(self, item: Item) -> int:
        return self._on_hand.get(item, 0)

    def sellable(self, item: Item, day: date) -> list[Slot]:
        """Slots with free stock that is good on `day`, in the order in which to use them."""
        found = [
            slot
            for slot in self.slots
            if slot.lot.item is item
            and slot.free
            and slot.bin.kind is not Kind.QUARANTINE
            and slot.lot.sellable_on(day)
        ]
        return sorted(found, key=lambda slot: (slot.lot.rotation_key, slot.bin.kind is Kind.BULK))

    def available(self, item: Item) -> int:
        return sum(slot.free for slot in self.sellable(item, self._calendar.today))

    def post(self, slot: Slot, change: int, reason: str) -> None:
        """Change a slot's quantity, without any checks."""
        if change:
            item = slot.lot.item
            slot.quantity += change
            self._on_hand[item] = self.on_hand(item) + change
            self.journal.append(
                Movement(self._calendar.today, reason, slot.bin.code, slot.lot.code, change)
            )

    def find_room(self, item: Item, quantity: int, *kinds: Kind) -> Placement:
        """Choose bins for a quantity, trying the kinds of bin in the given order."""
        placement = []
        for kind in kinds:
            places = [place for place in self._layout.route if place.kind is kind]
            for place in sorted(places, key=lambda place: not place.holds(item)):
                share = min(quantity, place.room_for(item))
                if share:
                    placement.append((place, share))
                    quantity -= share
        if quantity:
            raise CapacityError(f"no room for {quantity} of {item.sku}")
        return placement

    def check_room(self, item: Item, quantity: int, place: Bin) -> Placement:
        excess = quantity - place.room_for(item)
        if excess > 0:
            raise CapacityError(f"no room for {excess} of {item.sku}")
        return [(place, quantity)]

    def store(self, lot: Lot, placement: Placement, reason: str) -> None:
        for place, quantity in placement:
            self.post(place.slot(lot), quantity, reason)

    def move(self, slot: Slot, target: Bin, quantity: int, reason: str) -> None:
        item = slot.lot.item
        if target is slot.bin:
            raise ValueError("the source and the target are the same bin")
        if quantity > slot.free:
            raise ShortageError(item.sku, quantity - slot.free)
        placement = self.check_room(item, quantity, target)
        self.post(slot, -quantity, reason)
        self.store(slot.lot, placement, reason)

    def scrap_expired(self) -> int:
        """Write off all free stock that has expired, and return what it cost."""
        loss = 0
        for slot in self.slots:
            if not slot.lot.good_on(self._calendar.today):
                loss += slot.free * slot.lot.cost
                self.post(slot, -slot.free, "scrap")
        return loss
