"""Give duplicate customer records a common id.

Each record is a list of contact strings. Contacts are compared without regard to case or
surrounding spaces, and one that is then empty matches nothing. Records that share a contact are
the same customer, and so are records linked through any chain of others. Return, for each record
in order, the lowest index of any record of the same customer.
"""

from random import Random
from typing import Any

from bugyard_python.authoring import Bug, Category, Program, Slow


def find_root(parents: list[int], index: int) -> int:
    while parents[index] != index:
        parents[index] = parents[parents[index]]
        index = parents[index]
    return index


def link_customer_records(records: list[list[str]]) -> list[int]:
    parents = list(range(len(records)))
    owners: dict[str, int] = {}
    for index, contacts in enumerate(records):
        for contact in contacts:
            key = contact.strip().lower()
            if not key:
                continue
            mine = find_root(parents, index)
            theirs = find_root(parents, owners.setdefault(key, index))
            parents[max(mine, theirs)] = min(mine, theirs)
    return [find_root(parents, index) for index in range(len(records))]


def link_by_relabelling(records: list[list[str]]) -> list[int]:
    keys = [{contact.strip().lower() for contact in contacts} - {""} for contacts in records]
    labels = list(range(len(records)))
    for index in range(len(records)):
        for earlier in range(index):
            if labels[earlier] != labels[index] and keys[earlier] & keys[index]:
                low = min(labels[earlier], labels[index])
                high = max(labels[earlier], labels[index])
                labels = [low if label == high else label for label in labels]
    return labels


def make_input(rng: Random) -> tuple[Any, ...]:
    pool = ["al", "Al", "bo", " bo", "cy", "CY ", "di", "ed", "fi", "gu", "", " "]
    return (
        [
            rng.choices(pool, k=rng.choice([0, 1, 1, 2, 2, 3]))
            for _ in range(rng.choice([0, 2, 4, 5, 6, 7, 8, 8]))
        ],
    )


def make_large_input(rng: Random) -> tuple[Any, ...]:
    # A crowd that shares a contact is linked, step by step, to ever earlier records.
    records = [[f"c{number}"] for number in range(6000)]
    records += [[f"d{rng.randrange(90_000)}", "c6000", "C6000 "] for _ in range(10_000)]
    links = [6000, *sorted(rng.sample(range(6000), 5000), reverse=True)]
    return (records + [[f"c{links[at]}", f"c{links[at + 1]}"] for at in range(5000)],)


PROGRAM = Program(
    entry=link_customer_records,
    make_input=make_input,
    kind="algorithm",
    bugs=[
        Bug(
            Category.WRONG_RETURN,
            "return [find_root(parents, index) for index in range(len(records))]",
            "return parents",
        ),
        Bug(Category.MISSING_EDGE_CASE, "if not key:", "if not contact:"),
        Bug(Category.WRONG_VARIABLE, "mine = find_root(parents, index)", "mine = index"),
    ],
    slow=Slow(link_by_relabelling, make_large_input),
)
