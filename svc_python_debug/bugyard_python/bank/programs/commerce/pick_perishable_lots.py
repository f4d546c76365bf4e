"""Run a warehouse that ships the stock closest to expiry first.

Events come in order of day. `("in", day, lot, units, expires)` receives a lot with a new name and
positive units. A lot is good through day `expires`; at every later event it is written off before
anything else happens, and a lot that arrives already expired is written off at once.

`("out", day, units, shelf_life)` asks for positive units from lots that expire on `day +
shelf_life` or later. They are taken by earliest expiry, and in order of arrival on a tie. If those
lots hold too few, nothing is taken. `("recall", day, lot)` removes what is left of that lot, if
any, without counting as written off.

Return a dict: `picks` has one entry for each `out`, a list of `(lot, units)` tuples in the order
taken, or None if refused; `written_off` and `left` are the total units written off and still held.
"""

from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program


class Shelf:
    def __init__(self) -> None:
        self.units: dict[str, int] = {}
        self.expiry: dict[str, int] = {}
        self.written_off = 0

    def receive(self, lot: str, units: int, expires: int) -> None:
        self.units[lot] = units
        self.expiry[lot] = expires

    def sweep(self, day: int) -> None:
        for lot in list(self.units):
            if self.expiry[lot] < day:
                self.written_off += self.units.pop(lot)

    def usable(self, until: int) -> list[str]:
        lots = [lot for lot in self.units if self.expiry[lot] >= until]
        return sorted(lots, key=lambda lot: self.expiry[lot])

    def pick(self, wanted: int, until: int) -> list[tuple[str, int]] | None:
        lots = self.usable(until)
        if sum(self.units[lot] for lot in lots) < wanted:
            return None
        taken = []
        for lot in lots:
            amount = min(wanted, self.units[lot])
            if amount > 0:
                taken.append((lot, amount))
                self.units[lot] -= amount
                wanted -= amount
        return taken


def pick_perishable_lots(events: list[tuple[Any, ...]]) -> dict[str, object]:
    shelf = Shelf()
    picks = []
    for kind, day, *details in events:
        if kind == "in":
            shelf.receive(*details)
        shelf.sweep(day)
        if kind == "out":
            units, shelf_life = details
            picks.append(shelf.pick(units, day + shelf_life))
        elif kind == "recall":
            shelf.units.pop(details[0], None)
    return {"picks": picks, "written_off": shelf.written_off, "left": sum(shelf.units.values())}


def make_input(rng: Random) -> tuple[object, ...]:
    events: list[tuple[Any, ...]] = []
    names = rng.sample("ABCDEFGHJ", 9)
    for index, day in enumerate(sorted(rng.choices(range(5), k=rng.randint(3, 9)))):
        if index < 2 or rng.random() < 0.3:
            events.append(("in", day, names[index], rng.randint(1, 6), rng.randint(2, 6)))
        elif rng.random() < 0.82:
            events.append(("out", day, rng.randint(1, 5), rng.choice([0, 0, 1, 2])))
        else:
            events.append(("recall", day, rng.choice(names[:3])))
    return (events,)


PROGRAM = Program(
    entry=pick_perishable_lots,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(
            Category.WRONG_VARIABLE,
            "sum(self.units[lot] for lot in lots)",
            "sum(self.units[lot] for lot in self.units)",
        ),
        Bug(Category.TYPE_ERROR, "in list(self.units):", "in self.units:"),
        Bug(Category.WRONG_VARIABLE, "self.units.pop(lot)", "self.units[lot]"),
    ],
)
