"""Follow a download whose chunks arrive out of order.

The file has the bytes 0 to `size - 1`, none of them held at first. Ranges are half-open, bytes
outside the file are ignored, and a range whose `end` is not after its `start` is empty. Return one
result for each operation, in order:
- `("got", start, end)` stores those bytes; the result is how many of them were not held before.
- `("corrupt", start, end)` discards those bytes; the result is how many of them were held.
- `("ready",)` gives the number of bytes held without a gap from byte 0.
- `("next", limit)` gives the first run of missing bytes, cut to at most `limit` (1 or more), as a
  `(start, end)` tuple, or None if nothing is missing. It changes nothing.
"""

from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program


class Download:
    def __init__(self, size: int) -> None:
        self.size = size
        self.gaps = [(0, size)] if size > 0 else []

    def missing(self) -> int:
        return sum(end - start for start, end in self.gaps)

    def store(self, low: int, high: int) -> int:
        if low >= high:
            return 0
        before = self.missing()
        kept = []
        for start, end in self.gaps:
            if start < low:
                kept.append((start, min(end, low)))
            if end > high:
                kept.append((max(start, high), end))
        self.gaps = kept
        return before - self.missing()

    def discard(self, low: int, high: int) -> int:
        low, high = max(low, 0), min(high, self.size)
        if low >= high:
            return 0
        before = self.missing()
        apart = []
        for start, end in self.gaps:
            if end < low or start > high:
                apart.append((start, end))
            else:
                low, high = min(low, start), max(high, end)
        self.gaps = sorted([*apart, (low, high)])
        return self.missing() - before

    def ready(self) -> int:
        return self.gaps[0][0] if self.gaps else self.size

    def request(self, limit: int) -> tuple[int, int] | None:
        if not self.gaps:
            return None
        start, end = self.gaps[0]
        return start, min(end, start + limit)


def track_download_gaps(size: int, operations: list[tuple[Any, ...]]) -> list[object]:
    download = Download(size)
    results: list[object] = []
    for name, *arguments in operations:
        if name == "got":
            results.append(download.store(*arguments))
        elif name == "corrupt":
            results.append(download.discard(*arguments))
        elif name == "ready":
            results.append(download.ready())
        else:
            results.append(download.request(*arguments))
    return results


def make_input(rng: Random) -> tuple[object, ...]:
    size = rng.choice([0, 1, 4, 6, 8, 9, 10, 12, 13, 14])
    operations: list[tuple[Any, ...]] = [
        ("got", 0, rng.choice([0, 2, size - 1, size - 1, size, size + 1, rng.randint(0, size)]))
    ]
    for _ in range(rng.randint(2, 7)):
        start = rng.randint(-1, size)
        chunk = (rng.choice(["got", "corrupt"]), start, start + rng.randint(-1, 5))
        operations.append(
            rng.choice([chunk, chunk, chunk, chunk, ("ready",), ("next", rng.randint(1, 6))])
        )
    return size, [*operations, ("next", 9)]


PROGRAM = Program(
    entry=track_download_gaps,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(Category.MISSING_EDGE_CASE, "sorted([*apart, (low, high)])", "[*apart, (low, high)]"),
        Bug(Category.MISSING_EDGE_CASE, "max(low, 0), min(high, self.size)", "max(low, 0), high"),
        Bug(Category.WRONG_VARIABLE, "(max(start, high), end)", "(high, end)"),
        Bug(
            Category.WRONG_RETURN,
            "return start, min(end, start + limit)",
            "return start, min(end, limit)",
        ),
    ],
)
