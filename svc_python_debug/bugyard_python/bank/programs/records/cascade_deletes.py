"""Delete rows, following their foreign keys.

`links` are `(row, referenced row, rule)`, with rows as ints; they may repeat and form cycles.
The rows in `targets` are deleted, and so is every row with a `cascade` link to a deleted row.
Then look at the links from surviving rows to deleted rows. If any has the rule `restrict`,
return `("blocked", the surviving rows with such a link)`. Otherwise return `("deleted", the
deleted rows)`; the rule `null` has no effect. Either list is ascending, without repeats.
"""

from random import Random

from bugyard_python.authoring import Bug, Category, Program, Slow

Link = tuple[int, int, str]


def outcome(links: list[Link], doomed: set[int]) -> tuple[str, list[int]]:
    blockers = set()
    for row, referenced, rule in links:
        if rule == "restrict" and referenced in doomed and row not in doomed:
            blockers.add(row)
    if blockers:
        return "blocked", sorted(blockers)
    return "deleted", sorted(doomed)


def cascade_deletes(links: list[Link], targets: list[int]) -> tuple[str, list[int]]:
    dependants: dict[int, list[int]] = {}
    for row, referenced, rule in links:
        if rule == "cascade":
            dependants.setdefault(referenced, []).append(row)
    doomed = set(targets)
    pending = list(targets)
    while pending:
        for row in dependants.get(pending.pop(), []):
            if row not in doomed:
                doomed.add(row)
                pending.append(row)
    return outcome(links, doomed)


def cascade_by_sweeping(links: list[Link], targets: list[int]) -> tuple[str, list[int]]:
    doomed = set(targets)
    size = 0
    while len(doomed) > size:
        size = len(doomed)
        for row, referenced, rule in links:
            if rule == "cascade" and referenced in doomed:
                doomed.add(row)
    return outcome(links, doomed)


def make_input(rng: Random) -> tuple[list[Link], list[int]]:
    rules = rng.choices(["cascade", "restrict", "null"], [6, 2, 1], k=rng.randint(2, 10))
    rows = rng.sample(range(40), 6)
    links = [(rng.choice(rows), rng.choice(rows), rule) for rule in rules]
    return links, rng.choices(rows, k=rng.choice([0, 1, 1, 1, 2, 2, 2, 3]))


def make_large_input(rng: Random) -> tuple[list[Link], list[int]]:
    rows = rng.sample(range(90_000), 16_000)
    links = [(rows[n + 1], rows[n], "cascade") for n in range(9500)]
    links += [(row, rows[rng.randrange(1000)], "cascade") for row in rows[9501:]]
    rng.shuffle(links)
    return links, [rows[rng.randint(10, 30)]]


PROGRAM = Program(
    entry=cascade_deletes,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(Category.MISSING_EDGE_CASE, " and row not in doomed:", ":"),
        Bug(Category.WRONG_VARIABLE, "                pending.append(row)\n", ""),
        Bug(
            Category.WRONG_VARIABLE,
            "dependants.setdefault(referenced, []).append(row)",
            "dependants[referenced] = [row]",
        ),
    ],
    slow=Slow(cascade_by_sweeping, make_large_input),
)
