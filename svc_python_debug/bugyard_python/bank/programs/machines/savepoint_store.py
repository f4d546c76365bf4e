"""Run commands on a store of integer counters with named savepoints.

Commands are words separated by single spaces. `set K N` stores the integer N. `add K N` adds N to
K, a missing key counting as 0. `del K` removes K if it exists. `save S` makes a savepoint; names
may repeat, and a name means its latest savepoint that still exists. `back S` restores the data as
it was at S and destroys all later savepoints, but S itself remains. `drop S` destroys S and all
later savepoints and keeps the data as it is. `back` or `drop` with an unknown name changes nothing
and is an error.

Return `(data, savepoints, errors)`: the final dict, the names of the remaining savepoints from
oldest to newest, and the indexes of the commands that were errors.
"""

from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program


class Store:
    def __init__(self) -> None:
        self.data: dict[str, int] = {}
        self.journal: list[tuple[str, int | None]] = []
        self.marks: list[tuple[str, int]] = []

    def assign(self, key: str, value: int | None) -> None:
        if value is None:
            self.data.pop(key, None)
        else:
            self.data[key] = value

    def change(self, key: str, value: int | None) -> None:
        self.journal.append((key, self.data.get(key)))
        self.assign(key, value)

    def find(self, name: str) -> int | None:
        for position in reversed(range(len(self.marks))):
            if self.marks[position][0] == name:
                return position
        return None

    def unwind(self, name: str, restore: bool) -> bool:
        position = self.find(name)
        if position is None:
            return False
        if not restore:
            del self.marks[position:]
            return True
        length = self.marks[position][1]
        for key, value in reversed(self.journal[length:]):
            self.assign(key, value)
        del self.journal[length:]
        del self.marks[position + 1 :]
        return True


def execute(store: Store, command: str) -> bool:
    verb, name, *rest = command.split()
    if verb in ("back", "drop"):
        return store.unwind(name, verb == "back")
    if verb == "save":
        store.marks.append((name, len(store.journal)))
    elif verb == "del":
        store.change(name, None)
    elif verb == "set":
        store.change(name, int(rest[0]))
    else:
        store.change(name, store.data.get(name, 0) + int(rest[0]))
    return True


def savepoint_store(commands: list[str]) -> tuple[dict[str, int], list[str], list[int]]:
    store = Store()
    errors = []
    for index, command in enumerate(commands):
        if not execute(store, command):
            errors.append(index)
    return store.data, [name for name, _ in store.marks], errors


def make_input(rng: Random) -> tuple[Any, ...]:
    def edit() -> str:
        key = rng.choice("xxy")
        return rng.choice(
            [f"set {key} {rng.randint(0, 3)}", f"add {key} {rng.randint(-2, 5)}"] * 2
            + [f"del {key}"]
        )

    commands = []
    for verbs in (
        ["save"],
        ["save", "save", "back"],
        ["back", "back", "drop", "save"],
        ["back", "drop"],
    ):
        commands += [edit() for _ in range(rng.randint(0, 3))]
        commands.append(f"{rng.choice(verbs)} {rng.choice('sst')}")
    return (commands,)


PROGRAM = Program(
    entry=savepoint_store,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(
            Category.WRONG_VARIABLE,
            "in reversed(self.journal[length:]):",
            "in self.journal[length:]:",
        ),
        Bug(Category.TYPE_ERROR, "if value is None:", "if not value:"),
        Bug(
            Category.WRONG_VARIABLE,
            "in reversed(range(len(self.marks))):",
            "in range(len(self.marks)):",
        ),
        Bug(Category.TYPE_ERROR, "store.change(name, int(rest[0]))", "store.change(name, rest[0])"),
    ],
)
