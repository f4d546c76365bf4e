"""Right answers to `org_rollup`."""

from collections import defaultdict
from itertools import chain

Column = list[int | None]


def _reports(managers: Column) -> dict[int | None, list[int]]:
    reports = defaultdict(list)
    for person, manager in enumerate(managers):
        reports[manager].append(person)
    return reports


def quadratic_sum_of_a_slice(managers: Column, salaries: Column) -> list[tuple[int, int]]:
    reports, totals = _reports(managers), [(0, 0)] * len(managers)
    paid: list[int] = []
    pending = [(person, -1) for person in reports[None]]
    while pending:
        person, first = pending.pop()
        if first < 0:
            pending += [(person, len(paid)), *((report, -1) for report in reports[person])]
            continue
        totals[person] = (len(paid) - first, sum(paid[first:]))
        if (salary := salaries[person]) is not None:
            paid.append(salary)
    return totals


def efficient_by_level(managers: Column, salaries: Column) -> list[tuple[int, int]]:
    reports = _reports(managers)
    totals: dict[int, tuple[int, int]] = {}
    levels = [reports[None]]
    while levels[-1]:
        levels.append([report for person in levels[-1] for report in reports[person]])
    for person in chain.from_iterable(reversed(levels)):
        totals[person] = (
            sum(totals[report][0] + (salaries[report] is not None) for report in reports[person]),
            sum(totals[report][1] + (salaries[report] or 0) for report in reports[person]),
        )
    return [totals[person] for person in range(len(managers))]
