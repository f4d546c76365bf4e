"""Rebuild a table from a change feed that arrives out of order.

An event is `(sequence number, key, change)`. Events are applied strictly by number, from 1, and
only up to the first number that is missing. Of events with the same number only the first to
arrive counts. A change of None deletes the key's row, if any. A dict creates the row if need be
and sets those fields, except that a field given as None is removed; a row may be empty. Return
`(dict from key to row, last number applied or 0, ascending list of the distinct numbers
received beyond that)`.
"""

from random import Random

from bugyard_python.authoring import Bug, Category, Program

Change = dict[str, int | None] | None


class Replica:
    def __init__(self) -> None:
        self.table: dict[str, dict[str, int]] = {}
        self.applied = 0
        self.held: dict[int, tuple[str, Change]] = {}

    def apply(self, key: str, change: Change) -> None:
        if change is None:
            self.table.pop(key, None)
            return
        row = self.table.setdefault(key, {})
        for field, value in change.items():
            if value is None:
                row.pop(field, None)
            else:
                row[field] = value

    def receive(self, number: int, key: str, change: Change) -> None:
        if number <= self.applied or number in self.held:
            return
        self.held[number] = (key, change)
        while self.applied + 1 in self.held:
            self.applied += 1
            self.apply(*self.held.pop(self.applied))


def replay_change_feed(
    events: list[tuple[int, str, Change]],
) -> tuple[dict[str, dict[str, int]], int, list[int]]:
    replica = Replica()
    for number, key, change in events:
        replica.receive(number, key, change)
    return replica.table, replica.applied, sorted(replica.held)


def make_input(rng: Random) -> tuple[list[tuple[int, str, Change]]]:
    numbers = list(range(1, rng.randint(2, 6))) + rng.choices(range(1, 7), k=rng.randint(0, 3))
    rng.shuffle(numbers)
    events = []
    for number in numbers[rng.choice([0, 0, 0, 1]) :]:
        change = {
            field: rng.choice([0, 1, 5, None]) for field in rng.sample("xy", rng.randint(0, 2))
        }
        events.append((number, rng.choice("aab"), change if rng.random() < 0.8 else None))
    return (events,)


PROGRAM = Program(
    entry=replay_change_feed,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(Category.MISSING_EDGE_CASE, "while self.applied + 1", "if self.applied + 1"),
        Bug(Category.MISSING_EDGE_CASE, "if change is None:", "if not change:"),
        Bug(
            Category.WRONG_VARIABLE,
            "row = self.table.setdefault(key, {})",
            "row = self.table[key] = {}",
        ),
        Bug(Category.MISSING_EDGE_CASE, " or number in self.held:", ":"),
    ],
)
