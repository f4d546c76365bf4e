"""Replay writes and reads on a fixed-size log that several readers follow.

The log keeps only the latest `capacity` characters (1 or more). `("write", text, 0)` appends the
characters of `text`. `("read", reader, count)` gives that reader up to `count` of the characters
it has not yet seen, oldest first, and `"peek"` does the same but leaves the reader as it was.
Every reader starts at the very first character ever written. Characters that were overwritten
before a reader got to them are skipped, even by a read of 0. Return `(text, skipped)` for each
read or peek, with the number skipped on that occasion.
"""

from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program


class RingLog:
    def __init__(self, capacity: int) -> None:
        self.slots = [""] * capacity
        self.written = 0
        self.cursors: dict[str, int] = {}

    def write(self, text: str) -> None:
        for character in text:
            self.slots[self.written % len(self.slots)] = character
            self.written += 1

    def peek(self, reader: str, count: int) -> tuple[str, int]:
        cursor = self.cursors.get(reader, 0)
        start = max(cursor, self.written - len(self.slots))
        stop = min(start + count, self.written)
        text = "".join(self.slots[index % len(self.slots)] for index in range(start, stop))
        return text, start - cursor

    def read(self, reader: str, count: int) -> tuple[str, int]:
        text, skipped = self.peek(reader, count)
        self.cursors[reader] = self.cursors.get(reader, 0) + skipped + len(text)
        return text, skipped


def ring_log_reads(capacity: int, operations: list[tuple[str, str, int]]) -> list[tuple[str, int]]:
    log = RingLog(capacity)
    results = []
    for action, subject, count in operations:
        if action == "write":
            log.write(subject)
        elif action == "peek":
            results.append(log.peek(subject, count))
        else:
            results.append(log.read(subject, count))
    return results


def make_input(rng: Random) -> tuple[Any, ...]:
    actions = [
        "write",
        *rng.choices(["write", "read", "peek"], [3, 4, 1], k=rng.randint(2, 8)),
        "read",
    ]
    return rng.randint(1, 5), [
        (action, "".join(rng.sample("abcdefgh", rng.randint(0, 5))), 0)
        if action == "write"
        else (action, rng.choice("xxxy"), rng.randint(0, 4))
        for action in actions
    ]


PROGRAM = Program(
    entry=ring_log_reads,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(Category.WRONG_VARIABLE, "+ skipped + len(text)", "+ skipped + count"),
        Bug(
            Category.WRONG_VARIABLE,
            "min(start + count, self.written)",
            "min(cursor + count, self.written)",
        ),
        Bug(Category.MISSING_EDGE_CASE, " + skipped + len(text)", " + len(text)"),
    ],
)
