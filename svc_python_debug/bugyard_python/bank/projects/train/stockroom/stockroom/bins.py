"""Storage locations, their contents, and the walk that visits them."""

import re
from dataclasses import dataclass
from enum import Enum

from .base import Register, positive
from .catalog import Item, Lot

_CODE = re.compile(r"([A-Z])-([0-9]+)-([0-9])")


class Kind(Enum):
    """What a bin is used for."""

    PICK = "pick"
    BULK = "bulk"
    QUARANTINE = "quarantine"


@dataclass(eq=False)
class Slot:
    """The stock of one lot in one bin.

    Attributes
    ----------
    quantity : int
        Eaches physically present.
    reserved : int
        How many of them are promised to orders.
    """

    bin: "Bin"
    lot: Lot
    quantity: int = 0
    reserved: int = 0

    @property
    def free(self) -> int:
        return self.quantity - self.reserved


class Bin:
    """A storage location.

    Parameters
    ----------
    code : str
        Aisle letter, bay and level, as in ``B-12-3``.
    kind : Kind
        What the bin is used for.
    capacity : int
        The greatest load in grams.
    chilled : bool
        Whether the bin is refrigerated.
    """

    def __init__(self, code: str, kind: Kind, capacity: int, chilled: bool) -> None:
        match = _CODE.fullmatch(code)
        if match is None:
            raise ValueError(f"bad bin code {code}")
        self.code = code
        self.aisle = match[1]
        self.bay = int(match[2])
        self.level = int(match[3])
        self.kind = kind
        self.capacity = positive(capacity, "capacity")
        self.chilled = chilled
        self._slots: dict[str, Slot] = {}

    @property
    def slots(self) -> list[Slot]:
        """The slots that hold something, by lot code."""
        return [slot for _, slot in sorted(self._slots.items()) if slot.quantity]

    @property
    def contents(self) -> dict[str, int]:
        return {slot.lot.code: slot.quantity for slot in self.slots}

    @property
    def load(self) -> int:
        return sum(slot.quantity * slot.lot.item.weight for slot in self.slots)

    def slot(self, lot: Lot) -> Slot:
        return self._slots.setdefault(lot.code, Slot(self, lot))

    def holds(self, item: Item) -> bool:
        return any(slot.lot.item is item for slot in self.slots)

    def room_for(self, item: Item) -> int:
        """How many more eaches of the item the bin takes."""
        if item.chilled != self.chilled:
            return 0
        return max(0, (self.capacity - self.load) // item.weight)


class Layout:
    """All the bins, and the serpentine route through the aisles."""

    def __init__(self) -> None:
        self._bins: Register[Bin] = Register("bin")
        self._stops: dict[Bin, int] = {}

    def add(
        self, code: str, kind: Kind = Kind.PICK, capacity: int = 100_000, chilled: bool = False
    ) -> Bin:
        added = self._bins.add(code, Bin(code, kind, capacity, chilled))
        self._stops.clear()
        return added

    def __getitem__(self, code: str) -> Bin:
        return self._bins[code]

    @property
    def route(self) -> list[Bin]:
        aisles = sorted({place.aisle for place in self._bins})

        def key(place: Bin) -> tuple[str, int, int]:
            returning = aisles.index(place.aisle) % 2
            return (place.aisle, -place.bay if returning else place.bay, place.level)

        return sorted(self._bins, key=key)

    def stop(self, place: Bin) -> int:
        """The position of a bin on the route, counted from 1."""
        if place not in self._stops:
            self._stops = {other: number for number, other in enumerate(self.route, 1)}
        return self._stops[place]
