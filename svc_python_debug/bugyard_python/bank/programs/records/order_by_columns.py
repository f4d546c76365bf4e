"""Sort `rows` (dicts) by an ordering clause, and return their original indexes in sorted order.

`clause` has comma-separated terms, most significant first, and may be empty. A term is a
column's name, with `-` before it for descending; spaces around terms are ignored. Ascending,
ints come before strings. Strings compare in lower case, except that those of one or more digits
alone count as ints. A missing or None value comes last in either direction. Rows that tie on
every term keep their order.
"""

from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program


def value_key(value: int | str) -> tuple[int, int, str]:
    if isinstance(value, int) or value.isdigit():
        return 0, int(value), ""
    return 1, 0, value.lower()


def sort_once(order: list[int], rows: list[dict[str, Any]], term: str) -> list[int]:
    column = term.removeprefix("-")
    present = [index for index in order if rows[index].get(column) is not None]
    absent = [index for index in order if rows[index].get(column) is None]
    present.sort(key=lambda index: value_key(rows[index][column]), reverse=term.startswith("-"))
    return present + absent


def order_by_columns(rows: list[dict[str, Any]], clause: str) -> list[int]:
    order = list(range(len(rows)))
    terms = [term.strip() for term in clause.split(",")]
    for term in reversed(terms):
        order = sort_once(order, rows, term)
    return order


def make_input(rng: Random) -> tuple[list[dict[str, Any]], str]:
    pools: dict[str, list[Any]] = {
        "n": [0, 9, "9", "10", -1, None, "x"],
        "s": ["a", "A", "B", "b", "", None, 2],
    }
    rows = [
        {name: rng.choice(pool) for name, pool in pools.items() if rng.random() < 0.9}
        for _ in range(rng.randint(1, 8))
    ]
    terms = [
        rng.choice(["", "-"]) + name for name in rng.sample("ns", rng.choice([0, 1, 1, 2, 2, 2, 2]))
    ]
    return rows, rng.choice([",", ", "]).join(terms)


PROGRAM = Program(
    entry=order_by_columns,
    make_input=make_input,
    kind="logic",
    bugs=[
        Bug(Category.WRONG_VARIABLE, "in reversed(terms)", "in terms"),
        Bug(
            Category.TYPE_ERROR,
            "isinstance(value, int) or value.isdigit()",
            "isinstance(value, int)",
        ),
        Bug(Category.WRONG_RETURN, "return present + absent", "return present + sorted(absent)"),
    ],
)
