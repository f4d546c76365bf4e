"""Right answers to `join_orders`."""

from bisect import bisect_left
from collections import defaultdict
from typing import Any

Table = list[tuple[Any, Any]]


def _keys(table: Table) -> list[int | None]:
    return [None if key is None else int(key) for key, _ in table]


def quadratic_in_list(customers: Table, orders: Table) -> Table:
    known, amounts = _keys(customers), defaultdict(list)
    for key, amount in orders:
        if key is not None:
            amounts[int(key)].append(amount)
    rows: Table = []
    for key, (_, name) in zip(known, customers, strict=True):
        rows += [(name, amount) for amount in ([] if key is None else amounts[key]) or [None]]
    return rows + [(None, amount) for key, amount in orders if key is None or int(key) not in known]


def efficient_sorted(customers: Table, orders: Table) -> Table:
    ordered = sorted((key, at) for at, key in enumerate(_keys(orders)) if key is not None)
    rows: Table = []
    matched: set[int] = set()
    for key, (_, name) in zip(_keys(customers), customers, strict=True):
        found = (
            []
            if key is None
            else ordered[bisect_left(ordered, (key,)) : bisect_left(ordered, (key + 1,))]
        )
        matched.update(at for _, at in found)
        rows += [(name, orders[at][1]) for _, at in found] or [(name, None)]
    return rows + [(None, amount) for at, (_, amount) in enumerate(orders) if at not in matched]
