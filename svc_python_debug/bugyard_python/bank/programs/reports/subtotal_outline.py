"""Group sales records into an outline with subtotals.

A record is `(keys, amount)`, and every record has the same number of keys, possibly none. Records
are grouped by their first key, each group by the second key, and so on. Sibling groups are ordered
by total, largest first, then by key. Only the first `top` (0 or more) siblings are shown. If just
one sibling is left over it is shown too; two or more are merged into one last row named `other`,
with no rows below it. Return `(depth, name, total)` tuples, each group followed by the rows below
it; the first key has depth 0.
"""

from random import Random

from bugyard_python.authoring import Bug, Category, Program


def ranked_groups(records: list[tuple[list[str], int]], depth: int) -> list[tuple[str, int]]:
    totals: dict[str, int] = {}
    for keys, amount in records:
        totals[keys[depth]] = totals.get(keys[depth], 0) + amount
    return sorted(totals.items(), key=lambda group: (-group[1], group[0]))


def outline(
    records: list[tuple[list[str], int]], depth: int, top: int
) -> list[tuple[int, str, int]]:
    if not records or depth >= len(records[0][0]):
        return []
    groups = ranked_groups(records, depth)
    shown = len(groups) if len(groups) <= top + 1 else top
    rows = []
    for name, total in groups[:shown]:
        members = [record for record in records if record[0][depth] == name]
        rows.append((depth, name, total))
        rows.extend(outline(members, depth + 1, top))
    if shown < len(groups):
        rows.append((depth, "other", sum(total for _, total in groups[shown:])))
    return rows


def subtotal_outline(records: list[tuple[list[str], int]], top: int) -> list[tuple[int, str, int]]:
    return outline(records, 0, top)


def make_input(rng: Random) -> tuple[object, ...]:
    levels = rng.choice([0, 1, 1, 2, 2, 2, 2, 2, 3, 3])
    return [
        (rng.choices("abcd", [3, 2, 1, 1], k=levels), rng.randint(-2, 5))
        for _ in range(rng.randint(0, 9))
    ], rng.choice([0, 1, 1, 1, 2, 2, 3])


PROGRAM = Program(
    entry=subtotal_outline,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(
            Category.RECURSION,
            "outline(members, depth + 1, top)",
            "outline(members, depth + 1, top - 1)",
        ),
        Bug(Category.TYPE_ERROR, "record[0][depth] == name", "name in record[0]"),
        Bug(Category.MISSING_EDGE_CASE, "(-group[1], group[0])", "-group[1]"),
    ],
)
