"""Decide how to answer the `Range` header for a file of `size` bytes.

The header is `bytes=` and comma-separated items, with spaces around items ignored. `A-B` asks
for bytes A to B inclusive, counted from 0; `A-` for those from A on; `-N` for the last N. A, B
and N are runs of digits. If the header has another start, or any item has another form or a B
below its A, return `(200, [])`.

Otherwise cut each item down to the bytes that exist, and drop those left empty. If none
remains, return `(416, ["*/SIZE"])`. Else merge ranges that overlap or are adjacent and return
206 with a list of `FIRST-LAST/SIZE` strings, ascending.
"""

from random import Random

from bugyard_python.authoring import Bug, Category, Program


def read_item(item: str, size: int) -> tuple[int, int] | None:
    first, dash, last = item.strip().partition("-")
    if not dash or not (first + last).isdigit():
        return None
    if not first:
        return max(0, size - int(last)), size - 1
    if not last:
        return int(first), size - 1
    if int(last) < int(first):
        return None
    return int(first), min(int(last), size - 1)


def coalesce(spans: list[tuple[int, int]]) -> list[tuple[int, int]]:
    merged: list[tuple[int, int]] = []
    for first, last in sorted(spans):
        if merged and first <= merged[-1][1] + 1:
            merged[-1] = (merged[-1][0], max(merged[-1][1], last))
        else:
            merged.append((first, last))
    return merged


def plan_byte_ranges(header: str, size: int) -> tuple[int, list[str]]:
    if not header.startswith("bytes="):
        return 200, []
    spans = []
    for item in header.removeprefix("bytes=").split(","):
        span = read_item(item, size)
        if span is None:
            return 200, []
        if span[0] <= span[1]:
            spans.append(span)
    if not spans:
        return 416, [f"*/{size}"]
    return 206, [f"{first}-{last}/{size}" for first, last in coalesce(spans)]


def make_input(rng: Random) -> tuple[str, int]:
    items = []
    for _ in range(rng.randint(1, 4)):
        first = rng.randint(0, 12)
        forms = [
            f"{first}-{first + rng.randint(0, 5)}",
            f"{first}-",
            f"-{first}",
            rng.choice(["-", "4", "5-4", "a-3", "10-9"]),
        ]
        items.append(rng.choices(forms, [14, 3, 5, 1])[0])
    unit = "bytes=" if rng.random() < 0.96 else rng.choice(["rows=", ""])
    return unit + rng.choice([",", ", "]).join(items), rng.choice([0, 1, 5, 8, 10, 12, 16, 20])


PROGRAM = Program(
    entry=plan_byte_ranges,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(Category.TYPE_ERROR, "int(last) < int(first)", "last < first"),
        Bug(Category.MISSING_EDGE_CASE, "max(0, size - int(last))", "size - int(last)"),
        Bug(Category.MISSING_EDGE_CASE, "min(int(last), size - 1)", "int(last)"),
    ],
)
