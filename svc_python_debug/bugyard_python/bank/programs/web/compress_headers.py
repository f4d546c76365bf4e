"""Encode `(name, value)` headers against a table of recent ones.

Names are put in lower case first. The table starts empty and is indexed from 1, newest first. A
header that is in the table is sent as its index, and the table stays as it is. Any other is
sent as `(index of the newest entry with its name, value)`, or `(name, value)` if there is none,
and is then added, unless its name is `cookie`.

An entry's size is the lengths of its name and value, plus 4. After an addition, the oldest
entries are evicted until the total is at most `capacity`, so an entry that is too large empties
the table. Return `(list of what is sent, final total size)`.
"""

from random import Random

from bugyard_python.authoring import Bug, Category, Program


def entry_size(entry: tuple[str, str]) -> int:
    return len(entry[0]) + len(entry[1]) + 4


class HeaderTable:
    def __init__(self, capacity: int) -> None:
        self.capacity = capacity
        self.entries: list[tuple[str, str]] = []
        self.size = 0

    def add(self, entry: tuple[str, str]) -> None:
        self.entries.insert(0, entry)
        self.size += entry_size(entry)
        while self.size > self.capacity:
            self.size -= entry_size(self.entries.pop())

    def name_reference(self, name: str) -> int | str:
        for index, entry in enumerate(self.entries, start=1):
            if entry[0] == name:
                return index
        return name

    def encode(self, name: str, value: str) -> int | tuple[int | str, str]:
        if (name, value) in self.entries:
            return self.entries.index((name, value)) + 1
        reference = self.name_reference(name)
        if name != "cookie":
            self.add((name, value))
        return reference, value


def compress_headers(
    headers: list[tuple[str, str]], capacity: int
) -> tuple[list[int | tuple[int | str, str]], int]:
    table = HeaderTable(capacity)
    sent = [table.encode(name.lower(), value) for name, value in headers]
    return sent, table.size


def make_input(rng: Random) -> tuple[list[tuple[str, str]], int]:
    names = rng.choices(["te", "TE", "via", "via", "host", "Cookie"], k=rng.randint(0, 9))
    return [(name, rng.choice(["a", "a", "bb", "long-one"])) for name in names], rng.choice(
        [7, 8, 14, 15, 16, 17, 23, 24, 32, 50]
    )


PROGRAM = Program(
    entry=compress_headers,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(Category.MISSING_EDGE_CASE, "while self.size >", "if self.size >"),
        Bug(Category.WRONG_VARIABLE, "self.entries.pop()", "self.entries.pop(0)"),
        Bug(
            Category.WRONG_RETURN,
            "return reference, value",
            "return name if name == reference else 1, value",
        ),
    ],
)
