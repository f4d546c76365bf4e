"""Track an order through payment, shipping, cancellation and returns.

`lines` holds `(sku, quantity)` pairs with positive quantities; a repeated sku adds up. An event is
`(action, sku, count)`. Units start open. `pay` ignores its sku and count and marks the order paid;
it is rejected if the order is paid already. `ship` moves units from open to shipped and is
rejected unless the order is paid. `cancel` moves them from open to cancelled, and `return` from
shipped to returned. A move is rejected if `count` is not positive or the sku has fewer units in
the source state. A rejected event changes nothing.

Return a list with, for each event, `rejected` or else the order's status after it, the first that
applies:
- `cancelled`: no unit is open, shipped or returned;
- `unpaid`;
- `returned`: no unit is open or shipped;
- `complete`: no unit is open;
- `partial`: some unit is shipped or returned;
- `ready`.
"""

from random import Random

from bugyard_python.authoring import Bug, Category, Program

MOVES = {
    "ship": ("open", "shipped"),
    "cancel": ("open", "cancelled"),
    "return": ("shipped", "returned"),
}


class Order:
    def __init__(self, lines: list[tuple[str, int]]) -> None:
        self.paid = False
        self.units: dict[str, dict[str, int]] = {
            state: {} for state in ("open", "shipped", "cancelled", "returned")
        }
        for sku, quantity in lines:
            self.add("open", sku, quantity)

    def add(self, state: str, sku: str, count: int) -> None:
        self.units[state][sku] = self.units[state].get(sku, 0) + count

    def total(self, state: str) -> int:
        return sum(self.units[state].values())

    def pay(self) -> bool:
        if self.paid:
            return False
        self.paid = True
        return True

    def move(self, action: str, sku: str, count: int) -> bool:
        source, target = MOVES[action]
        if action == "ship" and not self.paid:
            return False
        if count <= 0 or count > self.units[source].get(sku, 0):
            return False
        self.add(source, sku, -count)
        self.add(target, sku, count)
        return True

    def status(self) -> str:
        waiting = self.total("open")
        sent = self.total("shipped") + self.total("returned")
        if waiting + sent == 0:
            return "cancelled"
        if not self.paid:
            return "unpaid"
        if waiting == 0:
            return "complete" if self.total("shipped") > 0 else "returned"
        return "partial" if sent > 0 else "ready"


def order_fulfilment_log(
    lines: list[tuple[str, int]], events: list[tuple[str, str, int]]
) -> list[str]:
    order = Order(lines)
    log = []
    for action, sku, count in events:
        accepted = order.pay() if action == "pay" else order.move(action, sku, count)
        log.append(order.status() if accepted else "rejected")
    return log


def make_input(rng: Random) -> tuple[object, ...]:
    lines = [(rng.choice("aab"), rng.randint(1, 2)) for _ in range(rng.randint(1, 3))]
    events = []
    for sku, quantity in lines:
        for action in rng.choice(
            [
                ["ship", "return"],
                ["ship", "return"],
                ["cancel", "ship"],
                ["ship", "cancel", "return"],
                ["ship", "pay"],
            ]
        ):
            events.append(
                (
                    action,
                    sku if rng.random() < 0.9 else "c",
                    rng.choice([quantity, quantity, quantity, 1, rng.randint(0, 3)]),
                )
            )
    events.insert(rng.choice([0, 0, 0, 0, 1, 2]), ("pay", "", 0))
    return lines, events


PROGRAM = Program(
    entry=order_fulfilment_log,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(
            Category.TYPE_ERROR,
            "return sum(self.units[state].values())",
            "return len(self.units[state])",
        ),
        Bug(
            Category.MISSING_EDGE_CASE,
            'self.total("shipped") + self.total("returned")',
            'self.total("shipped")',
        ),
        Bug(Category.WRONG_VARIABLE, "self.units[source].get(sku, 0)", "self.total(source)"),
    ],
)
