"""Items, the units they are packed in, and their lots."""

from dataclasses import dataclass, field
from datetime import date

from .base import Register, positive
from .errors import StateError

EACH = "each"


class Item:
    """A product and its units of measure.

    Parameters
    ----------
    sku : str
        The product code.
    weight : int
        Grams per each.
    price : int
        Selling price in cents per each.
    shelf_life : int, optional
        Days from receipt to expiry, for goods that perish.
    chilled : bool
        Whether the item needs a chilled bin.
    """

    def __init__(
        self,
        sku: str,
        weight: int,
        price: int = 0,
        shelf_life: int | None = None,
        chilled: bool = False,
    ) -> None:
        self.sku = sku
        self.weight = positive(weight, "weight")
        self.price = price
        self.shelf_life = shelf_life
        self.chilled = chilled
        self._units: Register[tuple[str, int]] = Register("unit")
        self._units.add(EACH, (EACH, 1))

    def define_unit(self, name: str, quantity: int, of: str = EACH) -> None:
        self._units.add(name, (name, self.to_each(quantity, of)))

    def size_of(self, unit: str) -> int:
        return self._units[unit][1]

    def to_each(self, quantity: int, unit: str) -> int:
        return positive(quantity, "quantity") * self.size_of(unit)

    def units_for(self, eaches: int, unit: str) -> int:
        """The number of whole units that it takes to cover `eaches`."""
        return -(-eaches // self.size_of(unit))

    def breakdown(self, eaches: int) -> list[tuple[int, str]]:
        """Express a quantity in the largest units possible."""
        parts = []
        for name, size in sorted(self._units, key=lambda unit: -unit[1]):
            count, eaches = divmod(eaches, size)
            if count:
                parts.append((count, name))
        return parts


@dataclass(eq=False)
class Lot:
    """One delivery of one item.

    Attributes
    ----------
    expires : date or None
        The last day on which the goods are good.
    cost : int
        Purchase cost in cents per each.
    holds : set of str
        The reasons for which the lot may not be sold at present.
    """

    code: str
    item: Item
    received: date
    expires: date | None
    cost: int
    holds: set[str] = field(default_factory=set)

    @property
    def rotation_key(self) -> tuple[date, date, str]:
        """Lots with a lower key leave the warehouse first."""
        return (self.expires or date.max, self.received, self.code)

    def hold(self, reason: str) -> None:
        self.holds.add(reason)

    def lift(self, reason: str) -> None:
        if reason not in self.holds:
            raise StateError(f"lot {self.code} is not held for {reason}")
        self.holds.remove(reason)

    def good_on(self, day: date) -> bool:
        return self.expires is None or day <= self.expires

    def sellable_on(self, day: date) -> bool:
        return not self.holds and self.good_on(day)
