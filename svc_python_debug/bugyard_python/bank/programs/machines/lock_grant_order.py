"""Replay requests on a fair readers-writer lock.

Each operation is `(client, action)`. `"read"` and `"write"` join the back of a queue, but are
ignored if the client already holds the lock or is waiting. `"release"` gives up the client's hold
or its place in the queue, if it has either. `"downgrade"` turns the client's write hold into a
read hold, and is ignored if it has no write hold. `"upgrade"` makes the client's hold a write hold
at once, without counting as a grant, and is ignored unless it is the only holder.

After every operation, requests are granted from the front of the queue until one cannot be: a read
needs there to be no writer holding the lock, and a write needs there to be no holder at all.
Nobody overtakes. Return `(grants, waiting)`: `(operation_index, client)` for each grant in order,
and the clients still queued, front first.
"""

from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program


class FairLock:
    def __init__(self) -> None:
        self.holders: dict[str, str] = {}
        self.queue: list[tuple[str, str]] = []

    def waiting(self) -> list[str]:
        return [client for client, _ in self.queue]

    def request(self, client: str, mode: str) -> None:
        if client in self.holders or client in self.waiting():
            return
        self.queue.append((client, mode))

    def release(self, client: str) -> None:
        self.holders.pop(client, None)
        self.queue = [entry for entry in self.queue if entry[0] != client]

    def downgrade(self, client: str) -> None:
        if client in self.holders:
            self.holders[client] = "read"

    def upgrade(self, client: str) -> None:
        if client in self.holders and len(self.holders) == 1:
            self.holders[client] = "write"

    def admits(self, mode: str) -> bool:
        if mode == "write":
            return not self.holders
        return "write" not in self.holders.values()

    def grant(self) -> list[str]:
        granted = []
        while self.queue and self.admits(self.queue[0][1]):
            client, mode = self.queue.pop(0)
            self.holders[client] = mode
            granted.append(client)
        return granted


def lock_grant_order(operations: list[tuple[str, str]]) -> tuple[list[tuple[int, str]], list[str]]:
    lock = FairLock()
    grants = []
    for index, (client, action) in enumerate(operations):
        if action == "release":
            lock.release(client)
        elif action == "downgrade":
            lock.downgrade(client)
        elif action == "upgrade":
            lock.upgrade(client)
        else:
            lock.request(client, action)
        for winner in lock.grant():
            grants.append((index, winner))
    return grants, lock.waiting()


def make_input(rng: Random) -> tuple[Any, ...]:
    clients = rng.sample("abcd", 4)
    operations = [(clients[0], rng.choice(["write", "write", "read"]))]
    for client in clients[1 : rng.choice([1, 2, 3, 3, 4])]:
        operations.append((client, rng.choice(["read", "read", "write"])))
    actions = rng.choices(
        ["read", "write", "release", "downgrade", "upgrade"], [3, 1, 4, 2, 2], k=rng.randint(2, 8)
    )
    return (operations + [(rng.choices(clients, [3, 1, 1, 1])[0], action) for action in actions],)


PROGRAM = Program(
    entry=lock_grant_order,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(Category.MISSING_EDGE_CASE, "while self.queue and", "if self.queue and"),
        Bug(Category.TYPE_ERROR, "not in self.holders.values()", "not in self.holders"),
        Bug(Category.WRONG_VARIABLE, "or client in self.waiting():", "or client in self.queue:"),
        Bug(
            Category.MISSING_EDGE_CASE,
            "        self.queue = [entry for entry in self.queue if entry[0] != client]\n",
            "",
        ),
    ],
)
