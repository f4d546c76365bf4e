"""Right answers to `link_customer_records`."""

from collections import defaultdict, deque
from itertools import filterfalse
from typing import Any


def _contacts(record: list[str]) -> set[str]:
    return {contact.strip().lower() for contact in record} - {""}


def quadratic_relabel(records: list[list[str]]) -> list[int]:
    owners: dict[str, int] = {}
    labels, sizes = list(range(len(records))), [1] * len(records)
    for index, record in enumerate(records):
        lowest, *others = sorted(
            {index, *(labels[owners.setdefault(contact, index)] for contact in _contacts(record))}
        )
        for other in others:
            at = other
            for _ in range(sizes[other]):
                at = labels.index(other, at)
                labels[at] = lowest
            sizes[lowest] += sizes[other]
    return labels


def quadratic_disjoint(records: list[list[str]]) -> list[int]:
    groups: list[set[Any]] = []
    for index, record in enumerate(records):
        merged: set[Any] = {index, *_contacts(record)}
        for group in list(filterfalse(merged.isdisjoint, groups)):
            groups.remove(group)
            merged |= group
        groups.append(merged)
    labels = {}
    for group in groups:
        members = [member for member in group if isinstance(member, int)]
        labels.update(dict.fromkeys(members, min(members)))
    return [labels[index] for index in range(len(records))]


def efficient_search(records: list[list[str]]) -> list[int]:
    holders = defaultdict(list)
    for index, record in enumerate(records):
        for contact in _contacts(record):
            holders[contact].append(index)
    labels = {}
    for first in range(len(records)):
        queue = deque([first])
        while queue:
            if (index := queue.popleft()) not in labels:
                labels[index] = first
                for contact in _contacts(records[index]):
                    queue.extend(holders.pop(contact, []))
    return [labels[index] for index in range(len(records))]
