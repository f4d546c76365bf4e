"""Make the full outer join of two tables.

`customers` are `(key, name)` and `orders` are `(key, amount)`. A key is an int, a string of
digits, or None. Keys match if they are the same number, however written; None matches nothing.
Keys may repeat on both sides.

For each customer in order, give `(name, amount)` for each matching order in order, or `(name,
None)` if there is none. Then give `(None, amount)` for each order that matched no customer, in
order. Return the list of these rows.
"""

from random import Random

from bugyard_python.authoring import Bug, Category, Program, Slow

Key = int | str | None
Row = tuple[str | None, int | None]


def as_number(key: Key) -> int | None:
    return None if key is None else int(key)


def join_orders(customers: list[tuple[Key, str]], orders: list[tuple[Key, int]]) -> list[Row]:
    amounts: dict[int | None, list[int]] = {}
    for key, amount in orders:
        if key is not None:
            amounts.setdefault(as_number(key), []).append(amount)
    rows: list[Row] = []
    matched = set()
    for key, name in customers:
        number = as_number(key)
        if number in amounts:
            matched.add(number)
            rows += [(name, amount) for amount in amounts[number]]
        else:
            rows.append((name, None))
    rows += [(None, amount) for key, amount in orders if as_number(key) not in matched]
    return rows


def join_by_scanning(customers: list[tuple[Key, str]], orders: list[tuple[Key, int]]) -> list[Row]:
    rows: list[Row] = []
    used = [False] * len(orders)
    for key, name in customers:
        before = len(rows)
        for index, (other, amount) in enumerate(orders):
            if key is not None and as_number(key) == as_number(other):
                rows.append((name, amount))
                used[index] = True
        if len(rows) == before:
            rows.append((name, None))
    for index, order in enumerate(orders):
        if not used[index]:
            rows.append((None, order[1]))
    return rows


def make_input(rng: Random) -> tuple[list[tuple[Key, str]], list[tuple[Key, int]]]:
    keys: list[Key] = [0, "0", 1, "1", "01", 2, "2", 3, None, None]
    customers = [(rng.choice(keys), name) for name in ["al", "bo", "cy", "di"][: rng.randint(0, 4)]]
    return customers, [(rng.choice(keys), rng.randint(0, 30)) for _ in range(rng.randint(0, 6))]


def make_large_input(rng: Random) -> tuple[list[tuple[Key, str]], list[tuple[Key, int]]]:
    customers: list[tuple[Key, str]] = [(n, f"c{n}") for n in rng.sample(range(22_000), 12_000)]
    return customers, [(str(rng.randrange(22_000)), rng.randrange(500)) for _ in range(12_000)]


PROGRAM = Program(
    entry=join_orders,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(Category.TYPE_ERROR, "matched.add(number)", "matched.add(key)"),
        Bug(
            Category.MISSING_EDGE_CASE,
            "None if key is None else int(key)",
            "int(key) if key else None",
        ),
        Bug(Category.WRONG_VARIABLE, "in amounts[number]]", "in amounts.pop(number)]"),
    ],
    slow=Slow(join_by_scanning, make_large_input),
)
